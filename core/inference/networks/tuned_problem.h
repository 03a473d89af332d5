#pragma once

#include "core/inference/method.h"

namespace credence {

/// The regression problem, with the prior and the noise that `settings.training` asks to have tuned. They are chosen by
/// the evidence of a network whose hidden layers stay at their spreadWeights(), which is a linear model.
NetworkProblem tunedProblem(const ModelSettings& settings, const Examples& examples);

/// Starting weights for a tuned prior. The hidden layers are a sample from the prior, except that each unit of the
/// first one turns at its own place among the rows. The output layer is near a constant.
VectorF spreadWeights(const NetworkProblem& problem, RandomStream stream);

}  // namespace credence
