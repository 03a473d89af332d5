#pragma once

#include "core/models/plane_target.h"

namespace credence {

struct ViSettings {
    bool fullRank = false;
    bool forward = false;  ///< Minimise KL(p ‖ q) instead of KL(q ‖ p).
    int samples = 8;       ///< In each noisy step.
    std::uint64_t seed = 0;
};

/// The optimiser takes noisy Adam steps on draws, and then exact L-BFGS steps, so that it ends at a true optimum.
inline constexpr int viNoisySteps = 100;
inline constexpr int viSteps = 120;

struct ViScore {
    ViScore(const PlaneTarget& target, const Gaussian2& q);

    double elbo;
    double reverseKl;  ///< KL(q ‖ p). A divergence that rounding takes below 0 is 0.
    double forwardKl;
};

/// The start, and q after each of the first `steps` steps.
std::vector<Gaussian2> viPath(const PlaneTarget& target, const Gaussian2& start, const ViSettings& settings, int steps);

/// Whether the objective is level at q, measured in q's own spreads.
bool viConverged(const PlaneTarget& target, const Gaussian2& q, const ViSettings& settings);

/// The draws behind noisy step `step`, one in each column: μ + L ε for the reverse divergence, and draws from p for
/// the forward one.
Eigen::Matrix2Xd viDraws(const PlaneTarget& target, const Gaussian2& q, const ViSettings& settings, int step);

/// q as (μ₁, μ₂, ln L₁₁, ln L₂₂, L₂₁), where L Lᵀ is its covariance.
Vector viCoordinates(const Gaussian2& q);

/// What the optimiser climbs, by quadrature, with its gradient: the ELBO, or E_p[ln q].
double viObjective(const PlaneTarget& target, const ViSettings& settings, const Vector& coordinates, Vector& gradient);

}  // namespace credence
