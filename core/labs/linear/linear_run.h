#pragma once

#include "core/labs/lab.h"
#include "core/models/linear.h"

namespace credence {

/// Standardised by all loaded rows, seen or not, so that stepping through them equals the batch answer.
LinearSpace linearSpaceOf(const Scene& scene);

/// The first `rows` rows.
LinearData linearDataOf(const Scene& scene, Index rows);

std::unique_ptr<Run> startLinear(const Scene& scene);

}  // namespace credence
