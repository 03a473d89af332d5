#pragma once

#include "core/math/log_density.h"

namespace credence {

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

/// Climbs by L-BFGS within the box. Where the objective is not finite or throws NumericalError, it steps back.
/// With a `tolerance`, it also ends once two steps in a row have each gained less than that.
Ascent maximise(const LogDensity& objective, const Vector& start, const Box& box, int maxEvaluations,
                double tolerance = 0);

}  // namespace credence
