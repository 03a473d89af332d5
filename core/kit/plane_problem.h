#pragma once

#include "core/engine/panel_spec.h"
#include "core/models/plane_target.h"

namespace credence {

/// Whether the scene's target is a line's posterior.
bool targetsLine(const Scene& scene);

/// A straight line y = w₀ + w₁ x through a few synthetic points, whose posterior is the `line` target.
struct LineProblem {
    explicit LineProblem(const Scene& scene);

    /// E_q[ln p(y | w)]
    double expectedLogLikelihood(const Gaussian2& q) const;

    Vector x;
    Vector y;
    double noiseSd;
    Gaussian2 prior;
};

/// The two-dimensional target that a scene chooses.
struct PlaneProblem {
    explicit PlaneProblem(const Scene& scene);

    /// `target` and each target's own parameters.
    static ParamSpecs parameters(const Scene& scene);
    /// Throws InputError if a typed log density is no density.
    static void validate(const Scene& scene);

    /// The target's density with its contours, as that panel.
    Panel panel(const Scene& scene, const PanelSpec& spec) const;

    int modes = 1;
    std::optional<LineProblem> line;
    std::shared_ptr<const PlaneTarget> target;
    std::array<Axis, 2> axes;
};

}  // namespace credence
