#include "ui/plot/geometry.h"

#include <QLineF>
#include <QRectF>
#include <array>
#include <cmath>

namespace credence {
namespace {

/// How far the point is inside each of the area's four edges.
std::array<double, 4> depths(QPointF point, const QRectF& area) {
    return {point.x() - area.left(), area.right() - point.x(), point.y() - area.top(), area.bottom() - point.y()};
}

bool isNumber(QPointF point) {
    return !std::isnan(point.x()) && !std::isnan(point.y());
}

}  // namespace

Polylines clipLine(const QPolygonF& line, const QRectF& area) {
    Polylines parts;
    bool open = false;
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QLineF segment(line[i - 1], line[i]);
        double enter = 0;
        double leave = isNumber(segment.p1()) && isNumber(segment.p2()) ? 1 : -1;
        const auto from = depths(segment.p1(), area);
        const auto to = depths(segment.p2(), area);
        for (std::size_t edge = 0; edge < 4; ++edge) {
            if (from[edge] < 0 && to[edge] < 0) {
                leave = -1;
            } else if (from[edge] < 0) {
                enter = std::max(enter, from[edge] / (from[edge] - to[edge]));
            } else if (to[edge] < 0) {
                leave = std::min(leave, from[edge] / (from[edge] - to[edge]));
            }
        }
        if (enter <= leave) {
            if (!open) {
                parts.emplace_back() << segment.pointAt(enter);
            }
            parts.back() << segment.pointAt(leave);
        }
        open = enter <= leave && leave == 1;
    }
    return parts;
}

QPolygonF clipPolygon(const QPolygonF& polygon, const QRectF& area) {
    QPolygonF result = polygon;
    result.removeIf([](QPointF point) { return !isNumber(point); });
    for (std::size_t edge = 0; edge < 4; ++edge) {
        const QPolygonF input = std::exchange(result, {});
        for (qsizetype i = 0; i < input.size(); ++i) {
            const QLineF side(input[i], input[(i + 1) % input.size()]);
            const double from = depths(side.p1(), area)[edge];
            const double to = depths(side.p2(), area)[edge];
            if (from >= 0) {
                result << side.p1();
            }
            if ((from >= 0) != (to >= 0)) {
                result << side.pointAt(from / (from - to));
            }
        }
    }
    return result;
}

Polylines dashed(const Polylines& lines, const QList<qreal>& pattern) {
    Polylines dashes;
    for (const QPolygonF& line : lines) {
        qsizetype phase = 0;
        double left = pattern.front();
        dashes.emplace_back() << line.front();
        for (qsizetype i = 1; i < line.size(); ++i) {
            const QLineF segment(line[i - 1], line[i]);
            const double length = segment.length();
            while (left < length) {
                if (phase % 2 == 1) {
                    dashes.emplace_back();
                }
                dashes.back() << segment.pointAt(left / length);
                phase = (phase + 1) % pattern.size();
                left += pattern[phase];
            }
            left -= length;
            if (phase % 2 == 0) {
                dashes.back() << segment.p2();
            }
        }
    }
    return dashes;
}

}  // namespace credence
