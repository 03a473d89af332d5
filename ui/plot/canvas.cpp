#include "ui/plot/canvas.h"

namespace credence {

void Canvas::stroke(const Polylines& lines, const LineStyle& style) {
    QPen pen(style.colour, style.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (!style.dashes.empty()) {
        pen.setDashPattern(style.dashes);
    }
    painter_.setPen(pen);
    painter_.setBrush(Qt::NoBrush);
    for (const QPolygonF& line : lines) {
        painter_.drawPolyline(line);
    }
}

void Canvas::fillBetween(const QPolygonF& top, const QPolygonF& bottom, const QRectF& area, const QColor& colour) {
    QPolygonF outline = top;
    std::ranges::reverse_copy(bottom, std::back_inserter(outline));
    fill(clipPolygon(outline, area), colour);
}

void Canvas::fillDisc(QPointF centre, double radius, const QColor& colour) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    painter_.drawEllipse(centre, radius, radius);
}

void Canvas::fill(const QPolygonF& polygon, const QColor& colour) const {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    if (polygon.size() > 2) {
        painter_.drawPolygon(polygon);
    }
}

}  // namespace credence
