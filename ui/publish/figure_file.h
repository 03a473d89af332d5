#pragma once

#include "ui/publish/animated_figure.h"

namespace credence {

/// PNG, SVG, PDF, an animation, a web page, the plotted numbers as CSV, or a Python script, by the path's extension.
/// `panels` are the scene's; an animation computes its own. Throws InputError.
std::shared_ptr<Production> figureProduction(const std::string& path, const Scene& scene, std::vector<Panel> panels,
                                             const FigureSettings& settings);

/// Throws InputError unless figureProduction knows the extension.
void checkFigureExtension(const std::string& path);

}  // namespace credence
