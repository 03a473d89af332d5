#pragma once

#include "core/scene/scene.h"

namespace credence {

inline constexpr int newestFormat = 4;
inline constexpr auto sceneExtension = "credence";

/// Of a scene's or a lesson's file. Any one table fits, though its numbers grow longer there.
inline constexpr std::size_t maxSceneBytes = std::size_t{1024} * 1024 * 1024;

/// TOML that spells out every value, with numbers that read back exactly. Throws InputError if it would be too large
/// to open again.
std::string sceneToText(const Scene& scene);

/// Brings a scene as a file of an earlier format wrote it up to date, before it is completed.
using Migration = void (*)(Scene& scene, int format);
/// The engine calls it for each lab that has one.
void addMigration(const std::string& lab, Migration migration);

/// Whether the text of a file has a comment, which writing it anew would lose.
bool hasComments(std::string_view text);

/// Completes a scene as written, or throws InputError.
using SceneCheck = std::function<Scene(const Scene&)>;

/// The scene as written, or as `check` makes it. Throws InputError with the line of a fault.
Scene sceneFromText(std::string_view text, const SceneCheck& check = {});

}  // namespace credence
