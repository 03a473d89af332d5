#pragma once

#include "core/page/colour.h"
#include "core/page/geometry.h"
#include "ui/style/qt.h"

namespace credence {

inline QColor toQt(Colour colour) {
    QColor result(colour.rgb);
    result.setAlphaF(static_cast<float>(colour.alpha));
    return result;
}

inline QPointF toQt(Point point) {
    return {point.x, point.y};
}

inline QRectF toQt(const Rect& rect) {
    return {rect.left, rect.top, rect.width, rect.height};
}

inline Point fromQt(QPointF point) {
    return {point.x(), point.y()};
}

inline Size fromQt(QSizeF size) {
    return {size.width(), size.height()};
}

// As core's, for the colours of a palette.
inline QColor mixed(const QColor& a, const QColor& b, double share) {
    return toQt(mixed(Colour(a.rgb() & RGB_MASK), Colour(b.rgb() & RGB_MASK), share));
}

inline QColor withAlpha(const QColor& colour, double alpha) {
    return toQt(withAlpha(Colour(colour.rgb() & RGB_MASK), alpha));
}

}  // namespace credence
