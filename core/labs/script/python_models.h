#pragma once

#include "core/scene/scene.h"

namespace credence {

// Python that defines belief(at, count): the mean and the covariance of f, given the first `count` of the points x, y.
// It also sets y_noise_sd, in the data's units.

std::string pythonLinearModel(const Scene& scene);
std::string pythonGpModel(const Scene& scene);

}  // namespace credence
