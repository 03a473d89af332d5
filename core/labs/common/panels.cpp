#include "core/labs/common/panels.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/math/contours.h"

namespace credence {
namespace {

Axis zoomed(const Scene& scene, const std::string& panel, Axis axis, std::optional<Interval> Zoom::* side) {
    const auto zoom = scene.view.zooms.find(panel);
    if (zoom != scene.view.zooms.end()) {
        const auto& range = zoom->second.*side;
        if (range && (!axis.logarithmic || range->low > 0)) {
            axis.range = *range;
        }
    }
    axis.range = axis.range.widenedIfFlat();
    return axis;
}

}  // namespace

bool shows(const Scene& scene, const std::string& panel) {
    return scene.view.panels.at(panel);
}

Axis zoomedX(const Scene& scene, const std::string& panel, Axis axis) {
    return zoomed(scene, panel, std::move(axis), &Zoom::x);
}

Axis zoomedY(const Scene& scene, const std::string& panel, Axis axis) {
    return zoomed(scene, panel, std::move(axis), &Zoom::y);
}

Panel framed(const Scene& scene, Panel panel) {
    panel.x = zoomedX(scene, panel.zoomKey(), panel.x);
    panel.y = zoomedY(scene, panel.zoomKey(), panel.y);
    return panel;
}

Interval densityRange(double peak) {
    return Interval{0, std::isfinite(peak) && peak > 0 ? 1.2 * peak : 1}.rounded();
}

Numbers refinedGrid(Interval range, Interval detail) {
    Numbers grid = evenGrid(range, 201);
    std::ranges::copy_if(evenGrid(detail, 161), std::back_inserter(grid), [&](double x) { return range.contains(x); });
    std::ranges::sort(grid);
    return grid;
}

Curve sampledCurve(const Numbers& x, const std::function<double(double)>& function, Stroke stroke) {
    Curve curve{x, x, stroke};
    std::ranges::transform(x, curve.y.begin(), function);
    return curve;
}

Curve normalCurve(Normal normal, Interval range, Stroke stroke) {
    return sampledCurve(
        refinedGrid(range, around(normal.mean, 5 * normal.sd)), [&](double x) { return normal.density(x); }, stroke);
}

Band shadedUnder(const std::function<double(double)>& density, Interval part) {
    const Curve top = sampledCurve(evenGrid(part, 161), density);
    return {top.x, Numbers(top.x.size(), 0), top.y};
}

Bars histogramOf(const Numbers& values, Interval range, int bins) {
    const double width = range.span() / bins;
    Bars bars{evenGrid(range.padded(-0.5 / bins), bins), Numbers(bins), Numbers(bins), 0.9 * width};
    for (const double value : values) {
        if (range.contains(value)) {
            bars.high[std::min(bins - 1, static_cast<int>(bins * range.fractionOf(value)))] +=
                1 / (width * static_cast<double>(values.size()));
        }
    }
    return bars;
}

std::vector<Mark> samplesOf(const std::vector<Mark>& marks) {
    std::vector<Mark> samples = marks;
    for (Mark& mark : samples) {
        std::visit(
            Overloaded{[](Curve& curve) { curve = {.stroke = curve.stroke}; },
                       [](Points& points) { points = {.glyph = points.glyph}; }, [](auto& shape) { shape = {}; }},
            mark.shape);
    }
    return samples;
}

void addAlarm(Panel& panel, const std::string& text) {
    if (!text.empty()) {
        panel.marks.push_back(
            {"alarm", "", Role::Approximation, Label{panel.x.at(0.01), panel.y.at(0.97), text, true}});
    }
}

void addEllipse(Panel& panel, Mark look, const Gaussian2& gaussian, double radius, bool filled) {
    const Matrix outline = gaussian.ellipse(radius);
    const Numbers x = toNumbers(outline.col(0));
    const Numbers y = toNumbers(outline.col(1));
    if (filled) {
        look.shape = Region{x, y};
        panel.marks.push_back(look);
    }
    look.shape = Curve{x, y, filled ? Stroke::Bold : Stroke::Thin};
    panel.marks.push_back(std::move(look));
}

Curve contoursOf(const Field& field, const Panel& panel, const Numbers& levels) {
    const Matrix values = Eigen::Map<const Matrix>(field.values.data(), field.columns, field.rows());
    Curve curve{.stroke = Stroke::Faint};
    for (const double level : levels) {
        const Matrix points = contourSegments(values, level);
        for (Index i = 0; i < points.rows(); ++i) {
            curve.x.push_back(panel.x.over(field.x).at(points(i, 0) / (field.columns - 1)));
            curve.y.push_back(panel.y.over(field.y).at(points(i, 1) / (field.rows() - 1)));
        }
    }
    return curve;
}

Handle peakHandle(Normal normal, const Panel& panel, const std::string& meanName, const std::string& sdName) {
    const double lowest = 0.02 * std::abs(panel.y.range.high);
    return {.name = meanName, .x = normal.mean, .y = normal.peak(), .movedTo = [=](double x, double y) {
                return Parameters{{meanName, x}, {sdName, roundToDigits(Normal{}.peak() / std::max(y, lowest), 3)}};
            }};
}

std::string levelText(const Scene& scene) {
    return fmt::format("{:.6g}%", 100 * scene.number("level"));
}

std::string meanAndSpread(double mean, double sd) {
    if (!(sd > 1e-9 * std::abs(mean))) {
        return formatNumber(mean, 4);
    }
    return fmt::format("{} ± {}", formatToResolution(mean, sd / 10), formatNumber(sd, 2));
}

ParamSpec levelParameter() {
    return realParam({"level", "Band level", "", "The probability inside each band and ellipse."}, 0.95, {0.5, 0.99})
        .within(0.01, 0.999999)
        .viewOnly()
        .in(group::advanced);
}

ParamSpec showTruthParameter(bool applies) {
    return flagParam({"show_truth", "Truth", "", "Shows what the synthetic data were made from."}, true)
        .when(applies)
        .viewOnly()
        .in(group::show);
}

ParamSpec showUpdateParameter() {
    return flagParam({"show_update", "Last update", "",
                      "Marks the last observation and shows the belief before it as the prior, as stepping does."},
                     false)
        .viewOnly()
        .in(group::show);
}

}  // namespace credence
