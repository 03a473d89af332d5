#pragma once

#include "core/base/value.h"

namespace credence {

// In pixels, with y downwards.

inline Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}

inline Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}

inline Point operator*(double factor, Point point) {
    return {factor * point.x, factor * point.y};
}

inline double distanceBetween(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

using Polyline = std::vector<Point>;
using Polylines = std::vector<Polyline>;

inline Polyline circleAbout(Point centre, double radius) {
    Polyline circle;
    for (int step = 0; step <= 32; ++step) {
        circle.push_back(
            centre + radius * Point{std::cos(step * std::numbers::pi / 16), std::sin(step * std::numbers::pi / 16)});
    }
    return circle;
}

struct Size {
    double width = 0;
    double height = 0;

    bool operator==(const Size&) const = default;
};

struct Rect {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    static Rect between(Point topLeft, Point bottomRight) {
        return {topLeft.x, topLeft.y, bottomRight.x - topLeft.x, bottomRight.y - topLeft.y};
    }

    double right() const { return left + width; }
    double bottom() const { return top + height; }
    Point topLeft() const { return {left, top}; }
    Point centre() const { return {left + width / 2, top + height / 2}; }
    Size size() const { return {width, height}; }
    Polyline corners() const { return {{left, top}, {right(), top}, {right(), bottom()}, {left, bottom()}}; }
    bool isEmpty() const { return width <= 0 || height <= 0; }
    bool contains(Point point) const {
        return point.x >= left && point.x <= right() && point.y >= top && point.y <= bottom();
    }

    bool overlaps(const Rect& other) const {
        return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
    }

    /// With each edge moved right or down by so much.
    Rect adjusted(double l, double t, double r, double b) const {
        return {left + l, top + t, width + (r - l), height + (b - t)};
    }
    Rect grown(double margin) const { return adjusted(-margin, -margin, margin, margin); }
    Rect translated(double across, double down) const { return {left + across, top + down, width, height}; }
    Rect atLeast(double side) const { return {left, top, std::max(width, side), std::max(height, side)}; }
    /// On whole pixels. The size takes up half of what the corner moves.
    Rect rounded() const {
        const Point corner{std::round(left), std::round(top)};
        return {corner.x, corner.y, std::round(width + (left - corner.x) / 2),
                std::round(height + (top - corner.y) / 2)};
    }

    bool operator==(const Rect&) const = default;
};

}  // namespace credence
