#pragma once

#include <QString>

#include "core/labs/lab.h"
#include "core/scene/lesson.h"

namespace credence {

/// What a `.credence` file or an exported figure holds.
using Saved = std::variant<Scene, Lesson>;

/// By its name alone.
bool isSceneFile(const std::string& path);
/// A `.credence` file, an SVG, or a PNG that carries a scene.
bool holdsSaved(const std::string& path);

/// These throw InputError, naming the file.
Saved loadSaved(const std::string& path);
Scene loadScene(const std::string& path);
void saveScene(const Scene& scene, const std::string& path);
void saveLesson(Lesson lesson, const std::string& path);

/// Where the program keeps its own state. It is made if need be.
QString stateFolder();
/// The lab as the user last left it; as new if that was never saved or cannot be read.
Scene lastScene(const Lab& lab);
void rememberScene(const Scene& scene, const QString& folder);

}  // namespace credence
