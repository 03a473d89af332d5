#pragma once

#include <QPolygonF>
#include <vector>

namespace credence {

// Qt's painters hang or drop shapes on NaN and huge coordinates, and its SVG writer ignores clipping, so all geometry
// is cut to the plot before it is painted.

using Polylines = std::vector<QPolygonF>;

/// The parts of the line inside `area`; a point with NaN breaks it.
Polylines clipLine(const QPolygonF& line, const QRectF& area);

QPolygonF clipPolygon(const QPolygonF& polygon, const QRectF& area);

/// The dashes of the lines; `pattern` alternates dash and gap lengths.
Polylines dashed(const Polylines& lines, const QList<qreal>& pattern);

}  // namespace credence
