#pragma once

#include "core/inference/plane_vi.h"
#include "core/kit/kit.h"
#include "core/kit/plane_problem.h"

namespace credence::labs::vi {

enum class Fit { Variational, Laplace };
enum class Family { MeanField, FullRank };
enum class Direction { Reverse, Forward };

namespace own {

inline constexpr auto approximation = "Approximation";
inline constexpr auto beginning = "Where q starts";
inline const ParamRules places{.slider = {-4, 4}, .limits = {-1000, 1000}, .group = beginning};
inline const ParamRules spreads{.slider = {0.05, 5}, .limits = {0.01, 100}, .scale = Scale::Log, .group = beginning};

inline const Param<Fit> method(
    {"method", "Method", "", "Whether q minimises a divergence, or matches the curvature at the mode above its start."},
    Fit::Variational, {.options = {{"variational", "Variational"}, {"laplace", "Laplace"}}, .group = approximation});
inline const Param<double> cutAngle({"cut_angle", "Angle of the slice", "",
                                     "The direction of the slice through the MAP, in degrees from the first axis."},
                                    0, {.slider = {-90, 90}, .limits = {-180, 180}, .group = group::show});
inline const Param<Family> family(
    {"family", "Family", "q", "Whether q's two coordinates are independent or may be correlated."}, Family::MeanField,
    {.options = {{"mean_field", "Mean field"}, {"full_rank", "Full rank"}}, .group = approximation});
inline const Param<Direction> direction(
    {"direction", "Direction", "", "The reverse divergence seeks a mode; the forward one covers the mass."},
    Direction::Reverse,
    {.options = {{"reverse", "Reverse, KL(q||p)"}, {"forward", "Forward, KL(p||q)"}}, .group = approximation});
inline const Param<int> samples(
    {"samples", "Samples per step", "",
     "How many samples estimate each noisy gradient. The last 20 steps use exact gradients."},
    8, {.slider = {1, 40}, .limits = {1, 1000}, .group = approximation});
inline const Param<int> step({"step", "Step", "", "How many steps the optimiser has taken; 0 is the starting q."},
                             viSteps, {.slider = {0, viSteps}, .hasControl = false, .followsMaximum = true});
inline const Param<double> qMeanX({"q_mean_x", "First mean", "μ_1", "The first coordinate of q's starting mean."}, -1.6,
                                  places);
inline const Param<double> qMeanY({"q_mean_y", "Second mean", "μ_2", "The second coordinate of q's starting mean."},
                                  -0.7, places);
inline const Param<double> qSdX({"q_sd_x", "First standard deviation", "σ_1",
                                 "The starting standard deviation of q's first coordinate."},
                                0.6, spreads);
inline const Param<double> qSdY({"q_sd_y", "Second standard deviation", "σ_2",
                                 "The starting standard deviation of q's second coordinate."},
                                0.6, spreads);
inline const Param<double> qCorrelation({"q_correlation", "Correlation", "ρ_q",
                                         "The starting correlation of a full-rank q."},
                                        0, {.slider = {-0.98, 0.98}, .limits = {-0.999, 0.999}, .group = beginning});

}  // namespace own

namespace panels {

inline const PanelSpec plane{
    "plane", "Plane", "The target's contours, q's 2σ ellipse, their marginals and the optimiser's samples.",
    "q against the target", "The target's contours and the 2σ ellipse of q, with both marginals along the edges."};
inline const PanelSpec split{
    "split", "ELBO + KL", "The ELBO from 0, and the divergence that makes up the rest to the log evidence.",
    "ELBO + KL = log evidence",
    "A bar from 0 to the ELBO, and one for the divergence from there to the line of the log evidence."};
inline const PanelSpec trace{"trace", "Trace", "The ELBO at each step.", "Trace",
                             "The exact ELBO after each step of the optimiser."};
inline const PanelSpec parts{
    "parts", "Terms",
    "For the line, the ELBO as expected fit minus KL to the prior; otherwise as E[ln p] plus entropy.", "",
    "The ELBO as the sum of its two terms."};
inline const PanelSpec lines{"lines", "Lines", "For the line, its points and some lines sampled from q.",
                             "Lines sampled from q"};
inline const PanelSpec parabola{
    "parabola", "Parabola",
    "The energy −ln p along a slice through the MAP, and the parabola of the same curvature there.",
    "Energy and its parabola"};
inline const PanelSpec bell{"bell", "Density",
                            "The density along that slice, and the Gaussian that the parabola stands for.",
                            "Density and its Gaussian"};

}  // namespace panels

/// Laplace's approximation, at the mode that a climb from `start` reaches.
struct PlaneLaplace {
    PlaneLaplace(const PlaneProblem& problem, const Vector2& start);

    /// `start` moved along the climb, for so many steps, and from its end on the approximation.
    std::vector<Gaussian2> path(const Gaussian2& start, int steps) const;

    std::vector<Vector> climb;
    Gaussian2 q;
    Matrix2 hessian;  ///< Of −ln p̃ at the mode.
    double logEvidence;
};

/// Of unit length.
Vector2 cutDirection(const Scene& scene);
/// The target and the approximation along the slice: as energies, or as densities relative to the peak.
Panel cutPanel(const Scene& scene, const PlaneProblem& problem, const PlaneLaplace& fit, bool asEnergy);

inline bool isLaplace(const Scene& scene) {
    return scene[own::method] == Fit::Laplace;
}

/// The q that the scene's parameters start from.
Gaussian2 startingQ(const Scene& scene);

/// Grips on q's centre and on the ends of its 2σ axes. Dragging one makes the result the start, at step 0.
std::vector<Handle> qHandles(const Gaussian2& q, bool fullRank);
Parameters dragQ(const Scene& scene, const DragHandle& drag);

}  // namespace credence::labs::vi
