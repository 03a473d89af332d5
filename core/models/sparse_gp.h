#pragma once

#include "core/models/gp.h"

namespace credence {

/// Titsias's (2009) variational posterior through M inducing points, in O(n M²) time and O(M²) memory beyond the
/// data. Its evidence is a lower bound on the exact one.
class SparseGp final : public GpPosterior {
public:
    SparseGp(const GpPrior& prior, Inputs x, const Vector& y, const Inputs& inducing);

    Vector residuals() const override { return (y_ - mean(x_)).array() + prior_.mean; }
    /// The bound needs some noise, so a noise of 0 is raised.
    double jitter() const override;
    std::optional<std::string> roundingNotice() const override;
    Vector evidenceGradient() const override { return gradient({}); }
    /// The same, and then by the inducing points, input by input, unless `steps` is empty. It has a step for each input
    /// that is far shorter than the kernel's detail.
    Vector gradient(const Vector& steps) const;

private:
    Matrix unresolved(const Matrix& explained) const override { return inner_->solveLower(explained); }

    Inputs x_;
    Vector y_;  // less the prior mean
    double noiseVariance_;
    Matrix outer_;                   // V Vᵀ / σ², where V = L⁻¹ K(Z, X)
    std::optional<Cholesky> inner_;  // of B = I + outer_
    Vector whitenedMean_;            // B⁻¹ V y / σ²
};

}  // namespace credence
