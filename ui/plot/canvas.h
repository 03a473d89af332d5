#pragma once

#include <QPainter>

#include "ui/plot/geometry.h"

namespace credence {

struct LineStyle {
    QColor colour;
    double width = 1;
    QList<qreal> dashes;  ///< In line widths.
};

/// Where marks are painted. This one makes true paths, for SVG and PDF.
class Canvas {
public:
    explicit Canvas(QPainter& painter) : painter_(painter) {}
    virtual ~Canvas() = default;

    QPainter& painter() const { return painter_; }

    /// With round ends. The lines are already clipped.
    virtual void stroke(const Polylines& lines, const LineStyle& style);
    /// Between two edges with the same, increasing x, within `area`.
    virtual void fillBetween(const QPolygonF& top, const QPolygonF& bottom, const QRectF& area, const QColor& colour);
    virtual void fillDisc(QPointF centre, double radius, const QColor& colour);
    void fill(const QPolygonF& polygon, const QColor& colour) const;

private:
    QPainter& painter_;
};

}  // namespace credence
