#pragma once

#include "core/scene/scene.h"

namespace credence {

/// The words on a figure. Empty ones keep their defaults.
struct FigureWords {
    std::string title;
    std::string x;
    std::string y;
};

bool hasPythonScript(const Scene& scene);

/// A NumPy and Matplotlib program that fits the scene's model to its data and draws the prediction panel. Throws
/// InputError for a lab that has none.
std::string pythonScript(const Scene& scene, const FigureWords& words);

}  // namespace credence
