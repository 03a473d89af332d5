#pragma once

#include "core/live/editor/editor_views.h"
#include "core/scene/scene.h"

namespace credence {

/// Where a field has its live values.
enum class ValuePlaces { Nowhere, InBraces, InMaths, Everywhere };

/// The scene's parameters and results whose label or name has the words that end `before`.
std::vector<ValueOffer> valueOffersFor(const Scene& scene, ValuePlaces places, const std::string& before);

}  // namespace credence
