#pragma once

#include "core/models/gp.h"

namespace credence {

/// Titsias's (2009) variational posterior through M inducing points, in O(n M²) time and O(M²) memory beyond the
/// data. Its evidence is a lower bound on the exact one.
class SparseGp final : public SupportedGp, public GpPosterior {
public:
    /// `errors`, unless it is empty, has each row's known standard deviation, which adds to the noise.
    SparseGp(const GpPrior& prior, Inputs x, const Vector& y, const Inputs& inducing, const Vector& errors = {});

    const GpEvidence& evidence() const override { return given_.evidence; }
    Vector residuals() const override { return y_ - mean(x_) + prior_.meanAt(x_); }
    /// The bound needs some noise, so a noise of 0 is raised.
    double jitter() const override;
    std::optional<std::string> roundingNotice() const override;
    /// Of the evidence, by the kernel's values, the noise sd, and then the inducing points, input by input, unless
    /// `steps` is empty. It has a step for each input that is far shorter than the kernel's detail.
    Vector gradient(const Vector& steps) const;

private:
    Matrix unresolved(const Matrix& explained) const override { return inner_->solveLower(explained); }

    Inputs x_;
    Vector y_;  // less the prior mean
    double noiseVariance_;
    Vector precisions_;              // W: the reciprocal of each row's noise variance, with its known error
    Matrix outer_;                   // V W Vᵀ, where V = L⁻¹ K(Z, X)
    std::optional<Cholesky> inner_;  // of B = I + outer_
    Vector whitenedMean_;            // B⁻¹ V W y
};

}  // namespace credence
