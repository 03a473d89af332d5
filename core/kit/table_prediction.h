#pragma once

#include "core/engine/lab.h"
#include "core/inference/method.h"

namespace credence {

/// Where a method that tunes itself on a table starts from. Its `steps` is the most that tuning may choose.
ModelSettings selfTuningSettings(const Scene& scene, bool classifies);

/// A lab's `startPredicting`: the method tunes itself on all the training rows. `classes` holds the target's values in
/// order, or nothing for regression.
std::unique_ptr<Run> startTablePrediction(const Scene& scene, const Method& method, const Numbers& classes);

/// The same for a fit that takes the data's own inputs, and answers in its units.
std::unique_ptr<Run> predictionRunOf(std::unique_ptr<PredictiveFitting> fitting, std::string notice);

}  // namespace credence
