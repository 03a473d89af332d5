#include "core/kit/panels.h"

#include "core/engine/data_parameters.h"
#include "core/math/contours.h"

namespace credence {

bool showsUpdate(const Scene& scene, double count) {
    return scene[param::seen] > 0 && (scene[param::seen] < count || scene[param::showUpdate]);
}

Axis axisOfScale(const ParamSpec& spec) {
    return {.label = spec.label, .range = spec.slider, .logarithmic = true, .yearsPerUnit = spec.yearsPerUnit};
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

Bars histogramOf(const Numbers& values, Interval range, int bins, const Numbers& shares) {
    const double width = range.span() / bins;
    Bars bars{evenGrid(range.padded(-0.5 / bins), bins), Numbers(bins), Numbers(bins), 0.9 * width};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (range.contains(values[i])) {
            bars.high[std::min(bins - 1, static_cast<int>(bins * range.fractionOf(values[i])))] +=
                shares.empty() ? 1 / (width * static_cast<double>(values.size())) : shares[i] / width;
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

Panel asDiagram(Panel panel, Interval x, Interval y) {
    panel.x.range = x;
    panel.y.range = y;
    panel.hasAxes = false;
    panel.square = true;
    panel.aspect = x.span() / y.span();
    return panel;
}

Panel notePanel(const PanelSpec& spec, const std::string& note) {
    Panel panel = spec.with({.title = spec.label, .hasAxes = false});
    panel.add({"note", "", Role::Guide, Label{.x = 0.5, .y = 0.5, .text = note, .centred = true}});
    return panel;
}

void addAlarm(Panel& panel, const std::string& text) {
    if (!text.empty()) {
        panel.add({"alarm", "", Role::Approximation, Label{panel.x.at(0.01), panel.y.at(0.97), text, true}});
    }
}

void addEllipse(Panel& panel, Mark look, const Gaussian2& gaussian, double radius, bool filled) {
    const Matrix outline = gaussian.ellipse(radius);
    const Numbers x = toNumbers(outline.col(0));
    const Numbers y = toNumbers(outline.col(1));
    if (filled) {
        look.shape = Region{x, y};
        panel.add(look);
    }
    look.shape = Curve{x, y, filled ? Stroke::Bold : Stroke::Thin};
    panel.add(std::move(look));
}

Curve contoursOf(const Field& field, const Panel& panel, const Numbers& levels) {
    const Matrix values = Eigen::Map<const Matrix>(field.values.data(), field.columns, field.rows());
    Curve curve{.stroke = Stroke::Faint};
    for (const double level : levels) {
        const Matrix points = contourSegments(values, level);
        for (Index i = 0; i < points.rows(); ++i) {
            addPoint(curve, panel.x.over(field.x).at(points(i, 0) / (field.columns - 1)),
                     panel.y.over(field.y).at(points(i, 1) / (field.rows() - 1)));
        }
    }
    return curve;
}

Handle peakHandle(Normal normal, const Panel& panel, const ParamSpec& mean, const ParamSpec& sd) {
    Handle handle{.name = mean.name, .x = normal.mean, .y = normal.peak()};
    handle.across = {mean.name};
    handle.up = {.parameter = sd.name,
                 .travel = {0.02 * std::abs(panel.y.range.high), largestValue},
                 .gain = Normal{}.peak(),
                 .reciprocal = true,
                 .digits = 3};
    return handle;
}

Handle& addPointerHandle(Panel& panel, const std::string& name, Point at, Link across, Link up) {
    return panel.handles.emplace_back(
        Handle{name, Handle::Reach::Anywhere, at.x, at.y, false, "", std::move(across), std::move(up)});
}

void addDraggedLine(Panel& panel, const std::string& layer, double x, Link link) {
    panel.add({layer, "", Role::Guide, Rule{x, Stroke::Thin}});
    panel.handles.push_back(
        {.name = link.parameter, .reach = Handle::Reach::Line, .x = x, .layer = layer, .across = std::move(link)});
}

void addRows(Panel& panel, const Scene& scene, Glyph glyph, const std::function<Points(int from, int to)>& pointsOf) {
    const int seen = scene[param::seen];
    const auto count = static_cast<int>(scene.data->size());
    const auto rows = [&](int from, int to, Glyph look) {
        Points points = pointsOf(from, to);
        points.glyph = look;
        points.firstRow = from;
        return points;
    };
    if (seen < count) {
        panel.add({"unseen", "Unseen", Role::Unseen, rows(seen, count, glyph), Part::Unseen});
    }
    if (seen > 0) {
        panel.add(
            {"data", isSynthetic(scene) ? "Synthetic data" : "Data", Role::Data, rows(0, seen, glyph), Part::Data});
    }
    if (showsUpdate(scene, count)) {
        panel.add({"newest", "Newest", Role::Likelihood, rows(seen - 1, seen, Glyph::Ring), Part::Newest});
    }
}

Interval holding(Interval frame, const Numbers& values) {
    const Interval extent = extentOf(values);
    return values.empty() || frame.united(extent) == frame ? frame : frame.united(extent.padded(0.05)).rounded();
}

std::string levelText(const Scene& scene) {
    return fmt::format("{:.6g}%", 100 * scene[param::level]);
}

std::string meanAndSpread(double mean, double sd) {
    if (!(sd > 1e-9 * std::abs(mean))) {
        return formatNumber(mean, 4);
    }
    return fmt::format("{} ± {}", formatToResolution(mean, sd / 10), formatNumber(sd, 2));
}

std::string shortened(const std::string& name, std::size_t letters) {
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if ((name[at] & 0xC0) != 0x80) {
            starts.push_back(at);
        }
    }
    return starts.size() <= letters
               ? name
               : name.substr(0, starts[letters / 2]) + "…" + name.substr(starts[starts.size() - (letters - 1) / 2]);
}

Panel gallery(Panel panel, const std::vector<Exhibit>& exhibits) {
    constexpr int columns = galleryPlaces / 2;
    constexpr double pitch = 1.35;
    panel = asDiagram(std::move(panel), {0, columns}, {-2 * pitch, 0});
    for (int i = 0; i < std::ssize(exhibits); ++i) {
        const auto [row, column] = std::div(i, columns);
        const double top = -row * pitch;
        const Pixels& pixels = exhibits[i].pixels;
        const double half = 0.46 / std::max(pixels.width, pixels.height());
        panel.add(
            {"pictures", "", Role::Data,
             Picture{around(column + 0.5, half * pixels.width), around(top - 0.46, half * pixels.height()), pixels}});
        panel.add({"captions", "", exhibits[i].wrong ? Role::Approximation : Role::Data,
                   Label{.x = column + 0.5, .y = top - 1.1, .text = exhibits[i].caption, .centred = true}});
    }
    return panel;
}

}  // namespace credence
