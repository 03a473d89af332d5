#pragma once

#include "core/scene/scene.h"

namespace credence {

/// Whether the way from one scene to the other can be shown: the same lab, on the same scale, and quick to fit.
bool canBlend(const Scene& from, const Scene& to);

/// `to`, with its numbers and zooms only part of the way from `from`, as their sliders would move.
Scene blended(const Scene& from, const Scene& to, double share);

}  // namespace credence
