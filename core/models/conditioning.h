#pragma once

#include "core/math/cholesky.h"

namespace credence {

/// ln p(y | X), or a lower bound on it, by parts.
struct GpEvidence {
    double fit = 0;         ///< −½ yᵀ C⁻¹ y
    double complexity = 0;  ///< −½ ln |C|
    double constant = 0;    ///< −(n/2) ln 2π
    double slack = 0;       ///< The trace term of the inducing bound.

    double total() const { return fit + complexity + constant + slack; }
};

/// Jointly Gaussian values of mean 0, given that some with covariance C = L Lᵀ were observed. Every Gaussian process
/// is this, over a covariance of its own.
struct Conditioning {
    /// With nothing observed yet.
    explicit Conditioning(Cholesky covariance) : factor(std::move(covariance)) {}
    Conditioning(Cholesky covariance, const Vector& observed);

    struct Projection {
        Vector mean;       ///< K*ᵀ C⁻¹ y
        Matrix explained;  ///< V = L⁻¹ K*. The covariance falls by Vᵀ V.
    };

    /// For other values, whose covariance with the observed ones is `cross`.
    Projection project(Matrix cross) const;
    /// The derivative of the evidence by C: ½ (α αᵀ − C⁻¹).
    Matrix evidenceSensitivity() const;

    Cholesky factor;
    Vector weights;  ///< α = C⁻¹ y
    GpEvidence evidence;
};

/// A notice if posterior variances, being known only to within `resolution`, may be off by a hundredth of the noise's.
/// Without noise there is nothing to measure that against.
std::optional<std::string> varianceRoundingNotice(double resolution, double noiseVariance);

}  // namespace credence
