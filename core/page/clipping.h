#pragma once

#include "core/page/geometry.h"

namespace credence {

// Painters hang or drop shapes on NaN and huge coordinates, and some SVG writers ignore clipping, so all geometry is
// cut to the plot before it is painted.

/// The parts of the line inside `area`; a point with NaN breaks it.
Polylines clipLine(const Polyline& line, const Rect& area);

Polyline clipPolygon(const Polyline& polygon, const Rect& area);

/// The dashes of the lines; `pattern` alternates dash and gap lengths.
Polylines dashed(const Polylines& lines, const Numbers& pattern);

}  // namespace credence
