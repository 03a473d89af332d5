#pragma once

#include "core/labs/lab.h"

namespace credence {

bool isSceneFile(const std::string& path);

/// Both throw InputError, naming the file.
Scene loadScene(const std::string& path);
void saveScene(const Scene& scene, const std::string& path);

/// The lab as the user last left it; as new if that was never saved or cannot be read.
Scene lastScene(const Lab& lab);
void rememberScene(const Scene& scene);

}  // namespace credence
