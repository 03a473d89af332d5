#pragma once

#include "core/kit/kit.h"

namespace credence::labs::evaluate {

/// About the most memory that it takes to tune, fit and test the method on one split.
double trialBytes(const Scene& scene, const Method& method);

/// Throws InputError, with the cause and a way out, if the evaluation would pass the limit of a fit.
void checkFootprint(const Scene& scene);

}  // namespace credence::labs::evaluate
