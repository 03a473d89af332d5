#pragma once

#include <functional>

#include "core/math/matrix.h"

namespace credence {

/// Returns the value at a point and writes the gradient there. It may throw NumericalError.
using Objective = std::function<double(const Vector& point, Vector& gradient)>;

struct Box {
    Vector lower;
    Vector upper;
};

struct Ascent {
    std::vector<Vector> path;  ///< The start, then each point that beat all before it.
    double value = -HUGE_VAL;  ///< At the path's end.
    bool converged = false;

    const Vector& best() const { return path.back(); }
};

/// Climbs by L-BFGS-B. A failed line search restarts it from the best point so far, which is never lost.
Ascent maximise(const Objective& objective, const Vector& start, const Box& box, int maxEvaluations);

}  // namespace credence
