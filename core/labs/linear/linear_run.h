#pragma once

#include "core/labs/lab.h"
#include "core/models/linear.h"

namespace credence {

LinearSpace linearSpaceOf(const Scene& scene);

/// The first `rows` rows.
LinearData linearDataOf(const Scene& scene, Index rows);

std::unique_ptr<Run> startLinear(const Scene& scene);

}  // namespace credence
