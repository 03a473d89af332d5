#pragma once

#include "core/scene/scene.h"

namespace credence {

/// How many rows of the data lie beyond the timeline's position, and so are not in the fit.
std::size_t unseenRows(const Scene& scene);

/// The scene that "Predict new rows" fits: it has seen every row, wherever the timeline stands. If that is a change,
/// the notices say so.
Scene predictionScene(const Scene& scene, std::vector<std::string>& notices);

}  // namespace credence
