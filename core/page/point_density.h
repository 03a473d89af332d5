#pragma once

#include "core/page/canvas.h"

namespace credence {

/// Paints dots as a shade that deepens with their number, if so many are in view that single ones would merge into a
/// blot. It returns whether it did. A lone point still shows.
bool paintAsDensity(Canvas& canvas, const Points& points, const PlotMap& map, Colour colour, double scale);

}  // namespace credence
