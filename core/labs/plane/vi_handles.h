#pragma once

#include "core/labs/common/panels.h"

namespace credence {

/// The q that the scene's parameters start from.
Gaussian2 startingQ(const Scene& scene);

/// Grips on q's centre and on the ends of its 2σ axes. Dragging one makes the result the start, at step 0.
std::vector<Handle> qHandles(const Gaussian2& q, bool fullRank);

}  // namespace credence
