#pragma once

#include "core/scene/scene.h"

namespace credence {

// An exported PNG or SVG carries its scene as a stamp: the scene's file, packed.

/// The key of a PNG's text chunk, and the `id` of an SVG's metadata element.
inline constexpr auto stampKey = "credence-scene";

/// Empty if the scene's data are too large to go with a picture.
std::string stampFor(const Scene& scene);

/// Empty if the file has none.
std::string stampOf(const std::string& path);

/// Throws InputError if it is empty or damaged.
Scene sceneFromStamp(const std::string& stamp);

}  // namespace credence
