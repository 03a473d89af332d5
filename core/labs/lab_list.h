#pragma once

#include "core/base/basics.h"

namespace credence {

/// Gives the engine Credence's own labs, in the order of the navigator. Call it once.
void addBuiltInLabs();

}  // namespace credence
