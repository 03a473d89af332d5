#pragma once

#include "core/report/report.h"

namespace credence {

/// Round values within the axis's range, about `count` of them at most, with distinct labels.
std::vector<Tick> chooseTicks(const Axis& axis, int count);

}  // namespace credence
