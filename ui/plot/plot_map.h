#pragma once

#include <QRectF>

#include "core/report/report.h"

namespace credence {

/// Between a panel's coordinates and the pixels of its plot area.
struct PlotMap {
    Axis x;
    Axis y;
    QRectF area;

    /// Huge and infinite values land far outside the area but stay finite; NaN stays NaN.
    double pixelX(double value) const { return area.left() + area.width() * tamed(x.fractionOf(value)); }
    double pixelY(double value) const { return area.bottom() - area.height() * tamed(y.fractionOf(value)); }
    QPointF pixel(double valueX, double valueY) const { return {pixelX(valueX), pixelY(valueY)}; }

    double fractionX(double pixel) const { return (pixel - area.left()) / area.width(); }
    double fractionY(double pixel) const { return (area.bottom() - pixel) / area.height(); }

private:
    static double tamed(double fraction) { return std::clamp(fraction, -1e5, 1e5); }
};

}  // namespace credence
