#pragma once

#include "ui/publish/figure_settings.h"
#include "ui/publish/production.h"

namespace credence {

/// PNG, SVG, PDF, GIF, a web page, the plotted numbers as CSV, or a Python script, by the path's extension. `panels`
/// are the scene's; a GIF computes its own. Throws InputError.
std::shared_ptr<Production> figureProduction(const std::string& path, const Scene& scene, std::vector<Panel> panels,
                                             const FigureSettings& settings);

/// Throws InputError unless figureProduction knows the extension.
void checkFigureExtension(const std::string& path);

/// A looping GIF of the settings' sweep. Throws InputError if that does not suit the scene.
std::shared_ptr<Production> gifProduction(const Scene& scene, const FigureSettings& settings);

}  // namespace credence
