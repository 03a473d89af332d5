#pragma once

#include "core/engine/pipeline.h"

namespace credence {

// An expression is arithmetic over a lab's parameters and results: `noise_sd^2`, `weights[1]` for an element,
// `mean(1.4)` or `mean(probe)` for a prediction, and `truth(1.4)` for a synthetic curve. `data_x[0]`, `data_y[0]`
// and `data_mean` are of the rows seen.

/// Throws InputError, with the nearest name, unless the lab knows every name in it and the arithmetic can be read.
void checkExpression(const std::string& expression, const Scene& scene);

/// Whether it needs a result or the truth, and not only the scene's parameters and data.
bool tellsOfTheFit(const std::string& expression, const Scene& scene);

/// The values of those expressions that have one in its scene. Those that need results are missing while it trains.
Readings readingsOf(const std::vector<std::string>& expressions, const Pipeline& pipeline);

}  // namespace credence
