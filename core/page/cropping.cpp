#include "core/page/cropping.h"

#include "core/page/clipping.h"

namespace credence {
namespace {

Points pointsWithin(const Points& points, const Panel& panel) {
    Points kept{.glyph = points.glyph, .size = points.size};
    for (std::size_t i = 0; i < points.x.size(); ++i) {
        if (panel.x.range.contains(points.x[i]) && panel.y.range.contains(points.y[i])) {
            addPoint(kept, points.x[i], points.y[i]);
        }
    }
    return kept;
}

/// It is clipped as it is drawn, so a logarithmic axis bends nothing.
Curve curveWithin(const Curve& curve, const Panel& panel) {
    Polyline shares;
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
        shares.push_back({panel.x.fractionOf(curve.x[i]), panel.y.fractionOf(curve.y[i])});
    }
    Curve kept{.stroke = curve.stroke, .thickness = curve.thickness};
    for (const Polyline& piece : clipLine(shares, {0, 0, 1, 1})) {
        if (!kept.x.empty()) {
            addPoint(kept, NAN, NAN);
        }
        for (const Point& share : piece) {
            addPoint(kept, panel.x.at(share.x), panel.y.at(share.y));
        }
    }
    return kept;
}

}  // namespace

Panel croppedToAxes(const Panel& panel) {
    Panel cropped = panel.onPaper();
    std::erase_if(cropped.marks, [&](const Mark& mark) {
        const auto* label = std::get_if<Label>(&mark.shape);
        return label != nullptr && !(panel.x.range.contains(label->x) && panel.y.range.contains(label->y));
    });
    for (Mark& mark : cropped.marks) {
        if (auto* points = std::get_if<Points>(&mark.shape)) {
            *points = pointsWithin(*points, panel);
        }
        // Error bars and residuals are lines with breaks, and have a piece for each row.
        auto* curve = std::get_if<Curve>(&mark.shape);
        if (curve != nullptr && std::ranges::any_of(curve->y, [](double y) { return std::isnan(y); })) {
            *curve = curveWithin(*curve, panel);
        }
    }
    return cropped;
}

}  // namespace credence
