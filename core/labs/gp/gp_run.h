#pragma once

#include "core/inference/gp_problem.h"
#include "core/labs/lab.h"

namespace credence {

/// From this many rows the default is inducing points.
inline constexpr std::size_t rowsForInducing = 3000;

/// 0, or the mean of the first `rows` targets.
double gpPriorMean(const Scene& scene, std::size_t rows);
GpPrior gpPriorOf(const Scene& scene);
/// The seen rows, with the inducing points in force.
GpProblem gpProblemOf(const Scene& scene);

std::unique_ptr<Run> startGp(const Scene& scene, const Run* previous);

}  // namespace credence
