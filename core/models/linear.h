#pragma once

#include "core/math/least_squares.h"
#include "core/math/statistics.h"
#include "core/models/basis.h"
#include "core/models/predictive.h"

namespace credence {

/// What the user has stated about the weights' prior, beyond its standard deviation.
struct StatedPrior {
    Vector mean;   ///< Empty for 0.
    Matrix lower;  ///< The Cholesky factor of a covariance that replaces priorSd² I; empty if there is none.

    bool hasCovariance() const { return lower.size() > 0; }
    bool isEmpty() const { return mean.size() == 0 && !hasCovariance(); }
    Vector meanOf(Index weights) const { return mean.size() > 0 ? mean : Vector::Zero(weights); }
    /// A root of the covariance.
    Matrix rootOf(Index weights, double priorSd) const {
        return hasCovariance() ? lower : Matrix(priorSd * Matrix::Identity(weights, weights));
    }
};

/// The space in which a linear model works: a basis over scaled inputs, for a scaled target.
struct LinearSpace {
    Basis basis;
    Scaling input;
    Scaling target;
    StatedPrior prior;

    /// The space whose features are a constant and the inputs themselves, unscaled.
    static LinearSpace plain(Index inputs) { return {.basis = {.kind = Basis::Kind::Identity, .size = inputs + 1}}; }

    /// Φ for `x` in the data's units.
    Matrix features(const Inputs& x) const { return basis((x.array() - input.shift) / input.scale); }
};

/// All that a linear model needs of its data: the triangular factor of [Φ y]. Its size does not grow with the rows.
struct LinearData {
    /// Throws NumericalError if the basis overflows.
    LinearData(const LinearSpace& space, const Inputs& x, const Vector& y);

    Index weights() const { return factor.cols() - 1; }
    LeastSquaresSolution leastSquares() const;
    double squaredError(const Vector& w) const;  ///< |Φ w − y|²

    Matrix factor;
    double rows;
    double logJacobian = 0;  ///< Turns a log density of scaled targets into one of the data's.
    StatedPrior prior;
};

/// N(mean, root · rootᵀ) over weights. A point estimate has a root with no columns.
struct WeightBelief {
    Vector mean;
    Matrix root;

    static WeightBelief exactly(const Vector& weights) { return {weights, Matrix(weights.size(), 0)}; }
    /// The Gaussian with the mean and the covariance of a mixture. The shares sum to 1.
    static WeightBelief mixtureOf(const std::vector<WeightBelief>& parts, const Vector& shares);
    Matrix covariance() const { return gram(root.transpose()); }
    Matrix draws(const DrawSource& source) const { return product(root, source.normals(root.cols())).colwise() + mean; }
};

/// Bayesian linear regression with weights N(0, priorSd²) or the data's stated prior, solved by QR.
struct LinearPosterior {
    LinearPosterior(const LinearData& data, double priorSd, double noiseSd);

    static constexpr auto roundingNotice =
        "The basis functions are so nearly dependent, and the prior so wide, that rounding has reached the posterior. "
        "Narrow the prior, take fewer functions, or turn standardize on.";

    WeightBelief weights;
    bool lostToRounding;  ///< Whether its relative error may pass a hundredth.
    double logEvidence;
    Vector2 evidenceGradient;  ///< By ln priorSd and ln noiseSd.
};

class LinearPredictive final : public Predictive {
public:
    LinearPredictive(const LinearSpace& space, WeightBelief weights, double noiseSd);

    const WeightBelief& weights() const { return weights_; }
    Vector mean(const Inputs& at) const override;
    Marginals marginals(const Inputs& at) const override;
    Matrix draws(const Inputs& at, const DrawSource& source) const override;

private:
    LinearSpace space_;
    WeightBelief weights_;
    double noiseSd_;
};

}  // namespace credence
