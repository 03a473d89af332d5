#pragma once

#include "core/models/classes/softmax_fit.h"

namespace credence {

/// R = (K + W⁻¹)⁻¹ for latent processes that share the covariance K, under a likelihood of curvature W.
class GpCurvature {
public:
    virtual ~GpCurvature() = default;

    /// ln |I + K W|
    virtual double logDeterminant() const = 0;
    /// k*ᵀ R k* for each column k* of `cross`, as a row: how far the latent values' covariance there has fallen.
    virtual Matrix explained(const Matrix& cross) const = 0;
    /// The sum of R's diagonal blocks, one for each process.
    virtual Matrix summedPrecision() const = 0;
};

/// In time and memory that grow with the number of classes, not with its cube or square.
std::unique_ptr<const GpCurvature> gpCurvature(const Matrix& covariance, const SoftmaxFit& fit);

}  // namespace credence
