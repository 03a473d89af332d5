#pragma once

#include "core/math/log_density.h"
#include "core/math/quadrature.h"

namespace credence {

/// Gaussians N(μ, L Lᵀ) in any dimension, as the coordinates that an optimiser moves: μ, then ln diag L, and then the
/// entries below L's diagonal, column by column. Each objective writes its gradient by them.
struct GaussianFamily {
    Index dimension = 1;
    bool fullRank = false;  ///< If not, the entries below the diagonal have no gradient.

    Matrix lower(const Vector& coordinates) const;
    /// E_q[ln p̃] + H(q), over weighted standard normals ε through x = μ + L ε.
    double elbo(const LogDensity& target, const WeightedPoints& normals, const Vector& coordinates,
                Vector& gradient) const;
    /// E_p[ln q], over weighted points of p. It is −KL(p ‖ q) but for a constant.
    double coverage(const WeightedPoints& points, const Vector& coordinates, Vector& gradient) const;
};

}  // namespace credence
