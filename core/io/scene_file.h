#pragma once

#include "core/scene/scene.h"

namespace credence {

inline constexpr int sceneFormat = 1;
inline constexpr auto sceneExtension = "credence";

/// TOML that spells out every value, with numbers that read back exactly.
std::string sceneToText(const Scene& scene);

/// The scene as written, still to be checked by completed(). Throws InputError with the line of a fault.
Scene sceneFromText(std::string_view text);

}  // namespace credence
