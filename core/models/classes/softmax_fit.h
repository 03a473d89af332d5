#pragma once

#include "core/math/matrix.h"

namespace credence {

/// Q, which makes K logits of K − 1 latent values. For two classes the one value is the log odds. For more, Q's columns
/// are orthonormal and orthogonal to (1, …, 1), which a softmax ignores; so independent priors on the values are the
/// same model as those priors on each class's logit.
Matrix classContrasts(Index classes);

/// The softmax likelihood of each row's class, and its derivatives by the latent values. These have a row for each case
/// and a column for each contrast.
class SoftmaxFit {
public:
    SoftmaxFit(const Matrix& latents, const Vector& classes);

    double logLikelihood() const { return logLikelihood_; }
    /// A column for each class.
    const Matrix& chances() const { return chances_; }
    const Matrix& slope() const { return slope_; }

    /// Entry (a, b) of each row's W = Qᵀ (diag p − p pᵀ) Q, which is minus the second derivative.
    Vector curvature(Index a, Index b) const;
    /// Each row's W times that row of `change`.
    Matrix timesCurvature(const Matrix& change) const;
    /// The slope of tr(Σ W) in each row, whose Σ is that row of `covariances`, column by column.
    Matrix curvatureSlope(const Matrix& covariances) const;

private:
    Matrix contrasts_;
    Matrix chances_;
    Matrix centres_;  // Qᵀ p
    Matrix slope_;
    double logLikelihood_ = 0;
};

}  // namespace credence
