#pragma once

#include <QString>

#include "core/course/lesson.h"
#include "core/engine/lab.h"

namespace credence {

/// What a `.credence` file or an exported figure holds.
using Saved = std::variant<Scene, Lesson>;

/// By its name alone.
bool isSceneFile(const std::string& path);
/// A `.credence` file, an SVG, or a PNG that carries a scene.
bool holdsSaved(const std::string& path);

/// Throws InputError if that file is a lesson, and not just a sheet that was made from one. `what` would replace it.
void refuseToReplaceLesson(const std::string& path, const std::string& what);

/// These throw InputError, naming the file.
Saved loadSaved(const std::string& path);
Scene loadScene(const std::string& path);
Lesson loadLesson(const std::string& path);
void saveScene(const Scene& scene, const std::string& path);
void saveLesson(Lesson lesson, const std::string& path);

/// Where the program keeps its own state. It is made if need be.
QString stateFolder();
/// Of the lab as the user last left it.
QString statePath(const std::string& lab);
/// Whether reading it would hold up the window.
bool isHeavy(const QString& path);
/// The lab as the user last left it; as new if that was never saved, cannot be read, or is heavy.
Scene lastScene(const Lab& lab);
void rememberScene(const Scene& scene, const QString& folder);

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
