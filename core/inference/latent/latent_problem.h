#pragma once

#include "core/inference/laplace.h"
#include "core/math/matrix.h"
#include "core/models/distributions/family.h"
#include "core/models/distributions/weight_prior.h"

namespace credence {

/// Weights w with independent priors, and targets that scatter about f = offset + design · w. A linear model is one,
/// and so is a whitened Gaussian process.
struct LatentProblem {
    Matrix design;
    double offset = 0;
    Vector y;
    Vector noiseSds;  ///< One for each row.
    std::shared_ptr<const Family> family;
    const WeightPrior* prior = &gaussianPrior();
    double priorScale = 1;
    bool weightsMatter = true;  ///< If not, chains are judged by f at some rows.

    Vector rowOffsets;  ///< Unless it is empty, it is added to f too.

    double offsetAt(Index row) const { return rowOffsets.size() > 0 ? offset + rowOffsets[row] : offset; }
    Index weights() const { return design.cols(); }
    bool isLogConcave() const { return family->isLogConcave() && prior->isLogConcave; }
    Vector latent(const Vector& w) const {
        Vector f = (design * w).array() + offset;
        f.head(rowOffsets.size()) += rowOffsets;
        return f;
    }

    /// Without its constant. Writes the derivative by each row's f.
    double logLikelihood(const Vector& f, Vector& slopes) const;
    /// ln p(y, w) less logConstant(), as a LogDensity, with any pole of the prior rounded off.
    double logDensity(const Vector& w, Vector& gradient) const;
    double logConstant() const;

    /// Minus the Hessian of the log-likelihood. If `steady`, a stand-in that is never indefinite.
    Matrix likelihoodCurvature(const Vector& w, bool steady) const;
    /// The same with the prior's. One with a corner has none, and counts as the Gaussian of its spread.
    Matrix curvature(const Vector& w, bool steady) const;
    /// designᵀ diag(weights) design
    Matrix weightedGram(const Vector& rowWeights) const {
        return transposeProduct(design, rowWeights.asDiagonal() * design);
    }
};

}  // namespace credence
