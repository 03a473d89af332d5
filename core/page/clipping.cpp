#include "core/page/clipping.h"

namespace credence {
namespace {

/// How far the point is inside each of the area's four edges.
std::array<double, 4> depths(Point point, const Rect& area) {
    return {point.x - area.left, area.right() - point.x, point.y - area.top, area.bottom() - point.y};
}

Point partWay(Point from, Point to, double share) {
    return from + share * (to - from);
}

bool isNumber(Point point) {
    return !std::isnan(point.x) && !std::isnan(point.y);
}

}  // namespace

Polylines clipLine(const Polyline& line, const Rect& area) {
    Polylines parts;
    bool open = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        double enter = 0;
        double leave = isNumber(line[i - 1]) && isNumber(line[i]) ? 1 : -1;
        const auto from = depths(line[i - 1], area);
        const auto to = depths(line[i], area);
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
                parts.push_back({partWay(line[i - 1], line[i], enter)});
            }
            parts.back().push_back(partWay(line[i - 1], line[i], leave));
        }
        open = enter <= leave && leave == 1;
    }
    return parts;
}

Polyline clipPolygon(const Polyline& polygon, const Rect& area) {
    Polyline result = polygon;
    std::erase_if(result, [](Point point) { return !isNumber(point); });
    for (std::size_t edge = 0; edge < 4; ++edge) {
        const Polyline input = std::exchange(result, {});
        for (std::size_t i = 0; i < input.size(); ++i) {
            const Point next = input[(i + 1) % input.size()];
            const double from = depths(input[i], area)[edge];
            const double to = depths(next, area)[edge];
            if (from >= 0) {
                result.push_back(input[i]);
            }
            if ((from >= 0) != (to >= 0)) {
                result.push_back(partWay(input[i], next, from / (from - to)));
            }
        }
    }
    return result;
}

Polylines dashed(const Polylines& lines, const Numbers& pattern) {
    Polylines dashes;
    for (const Polyline& line : lines) {
        std::size_t phase = 0;
        double left = pattern.front();
        dashes.push_back({line.front()});
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double length = distanceBetween(line[i - 1], line[i]);
            while (left < length) {
                if (phase % 2 == 1) {
                    dashes.emplace_back();
                }
                dashes.back().push_back(partWay(line[i - 1], line[i], left / length));
                phase = (phase + 1) % pattern.size();
                left += pattern[phase];
            }
            left -= length;
            if (phase % 2 == 0) {
                dashes.back().push_back(line[i]);
            }
        }
    }
    return dashes;
}

}  // namespace credence
