#pragma once

#include "ui/publish/figure_settings.h"
#include "ui/publish/production.h"

namespace credence {

/// A looping GIF of the settings' sweep. Throws InputError if that does not suit the scene.
std::shared_ptr<Production> gifProduction(const Scene& scene, const FigureSettings& settings);

}  // namespace credence
