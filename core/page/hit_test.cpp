#include "core/page/hit_test.h"

namespace credence {
namespace {

/// Keeps the nearest of the candidates within reach.
struct Nearest {
    Point position;
    double distance;
    Hit hit;

    void offer(Hit::Kind kind, int index, Point centre) {
        if (std::abs(centre.x - position.x) > distance) {
            return;
        }
        if (const double to = distanceBetween(position, centre); to <= distance) {
            distance = to;
            hit = {kind, index, centre};
        }
    }
};

Hit hitInPlot(const Panel& panel, const PlotMap& map, Point position, double reach) {
    Nearest nearest{position, reach, {Hit::Kind::Plot}};
    if (panel.data.kind == DataBinding::Kind::Sketch) {
        return nearest.hit;
    }
    for (const Mark& mark : panel.marks) {
        const auto* points = std::get_if<Points>(&mark.shape);
        if (points == nullptr || points->rowOf(0) < 0 || !panel.shows(mark)) {
            continue;
        }
        for (int i = 0; i < std::ssize(points->x); ++i) {
            nearest.offer(Hit::Kind::DataPoint, points->rowOf(i), map.pixel(points->x[i], points->y[i]));
        }
    }
    if (panel.data.kind == DataBinding::Kind::Spray) {
        nearest.distance = 1.3 * reach;  // in a crowd, a handle must win over any point
    }
    for (const Handle::Reach kind : {Handle::Reach::Point, Handle::Reach::Line, Handle::Reach::Anywhere}) {
        if (kind != Handle::Reach::Point && nearest.hit.kind != Hit::Kind::Plot) {
            break;
        }
        for (int i = 0; i < std::ssize(panel.handles); ++i) {
            const Handle& handle = panel.handles[i];
            if (handle.reach != kind) {
                continue;
            }
            const Point at = map.pixel(handle.x, handle.y);
            const Point abreast = kind == Handle::Reach::Line ? Point{at.x, position.y} : position;
            nearest.offer(Hit::Kind::Handle, i, kind == Handle::Reach::Point ? at : abreast);
        }
    }
    return nearest.hit;
}

}  // namespace

Hit hitTest(const Panel& panel, const PanelLayout& layout, Point position, double reach) {
    const Rect& area = layout.map.area;
    for (int i = 0; i < std::ssize(layout.legend); ++i) {
        if (layout.legend[i].area.contains(position) && !layout.legend[i].withheld) {
            return {Hit::Kind::Legend, i};
        }
    }
    if (layout.heading.contains(position)) {
        return {Hit::Kind::Heading};
    }
    if (area.grown(reach).contains(position)) {
        const Hit hit = hitInPlot(panel, layout.map, position, reach);
        if (area.contains(position) || (hit.kind != Hit::Kind::Plot && hit.centre != position)) {
            return hit;
        }
    }
    if (position.y > area.bottom() && position.x > area.left) {
        return {Hit::Kind::XAxis};
    }
    if (position.x < area.left && position.y > area.top) {
        return {Hit::Kind::YAxis};
    }
    return {};
}

int drawAt(const Panel& panel, const PlotMap& map, Point position, double reach) {
    Nearest nearest{position, reach, {}};
    for (const Mark& mark : panel.marks) {
        if (mark.firstDraw < 0 || !panel.shows(mark)) {
            continue;
        }
        if (const auto* points = std::get_if<Points>(&mark.shape)) {
            for (int i = 0; i < std::ssize(points->x); ++i) {
                nearest.offer(Hit::Kind::Plot, mark.firstDraw + i, map.pixel(points->x[i], points->y[i]));
            }
        } else if (const auto* curve = std::get_if<Curve>(&mark.shape)) {
            for (std::size_t i = 0; i < curve->x.size(); ++i) {
                nearest.offer(Hit::Kind::Plot, mark.firstDraw, map.pixel(curve->x[i], curve->y[i]));
            }
        }
    }
    return nearest.hit.index;
}

Interval contentHeights(const Panel& panel) {
    Numbers heights;
    const auto take = [&](const Numbers& x, const Numbers& y) {
        for (std::size_t i = 0; i < x.size(); ++i) {
            if (panel.x.range.contains(x[i])) {
                heights.push_back(y[i]);
            }
        }
    };
    for (const Mark& mark : panel.marks) {
        if (!panel.shows(mark)) {
            continue;
        }
        if (const auto* points = std::get_if<Points>(&mark.shape); points != nullptr && points->firstRow >= 0) {
            take(points->x, points->y);
        }
        if (const auto* curve = std::get_if<Curve>(&mark.shape); curve != nullptr && curve->stroke == Stroke::Bold) {
            take(curve->x, curve->y);
        }
        if (const auto* band = std::get_if<Band>(&mark.shape)) {
            take(band->x, band->low);
            take(band->x, band->high);
        }
    }
    return extentOf(heights).widenedIfFlat().padded(0.05).rounded();
}

}  // namespace credence
