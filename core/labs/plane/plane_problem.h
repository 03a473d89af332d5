#pragma once

#include "core/labs/common/panels.h"
#include "core/models/plane_target.h"

namespace credence {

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
    static ParamSpecs parameters(const Scene& scene, const std::string& initialTarget);

    /// The target's density with its contours, as panel `name`.
    Panel panel(const Scene& scene, const std::string& name) const;

    std::optional<LineProblem> line;
    std::unique_ptr<PlaneTarget> target;
    std::array<Axis, 2> axes;
};

}  // namespace credence
