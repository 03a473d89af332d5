#include "core/labs/common/regression.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/scene/toy_data.h"

namespace credence {
namespace {

constexpr auto predictionName = "prediction";

struct Slice {
    Normal f;
    Normal y;
};

Slice sliceAtProbe(const Scene& scene, const Predictive& model) {
    const Marginals at = model.marginals(Inputs::Constant(1, 1, scene.number("probe")));
    if (!std::isfinite(at.mean[0] + at.totalSd()[0])) {
        throw NumericalError("The prediction overflows at the probe: move it nearer to the data.");
    }
    return {{at.mean[0], at.epistemicSd()[0]}, {at.mean[0], at.totalSd()[0]}};
}

std::optional<ToyGenerator> shownTruth(const Scene& scene) {
    return scene.flag("show_truth") ? ToyGenerator::of(scene) : std::nullopt;
}

/// The frame, grown only if a point lies outside it.
Interval holding(Interval frame, const Numbers& values) {
    const Interval extent = extentOf(values);
    return values.empty() || frame.united(extent) == frame ? frame : frame.united(extent.padded(0.05)).rounded();
}

/// The density of y, standing on the probe's line.
Curve sidewaysDensity(const Panel& panel, double probe, Normal y) {
    Curve curve{.y = evenGrid(around(y.mean, 3.2 * y.sd), 49), .stroke = Stroke::Thin};
    for (const double value : curve.y) {
        curve.x.push_back(probe + 0.035 * panel.x.range.span() * y.density(value) / y.peak());
    }
    return curve;
}

}  // namespace

Vector seenInputs(const Scene& scene) {
    return toVector(seenPart(scene, scene.data->x()));
}

Vector seenTargets(const Scene& scene) {
    return toVector(seenPart(scene, scene.data->y()));
}

DrawSource drawSource(const Scene& scene) {
    return {.seed = scene.seed(), .count = scene.integer("draws"), .phase = scene.view.phase};
}

Role beliefRole(const Scene& scene) {
    return scene.number("seen") == 0 ? Role::Prior : Role::Posterior;
}

Axis inputAxis(const Scene& scene) {
    const Dataset& data = *scene.data;
    return zoomedX(scene, predictionName, {data.inputs.front().name, holding(data.frame.x, data.x())});
}

Axis targetAxis(const Scene& scene) {
    const Dataset& data = *scene.data;
    return zoomedY(scene, predictionName, {data.target.name, holding(data.frame.y, data.y())});
}

Numbers plotGrid(const Scene& scene, Interval range) {
    const std::size_t rows = scene.data->size();
    return evenGrid(range, rows <= 250 ? 321 : rows <= 1500 ? 1201 : 801);
}

Numbers coarseGrid(const Scene& scene, Interval range) {
    return evenGrid(range, static_cast<int>(plotGrid(scene, range).size() / 2) + 1);
}

Draws::Draws(const Predictive& model, const Scene& scene, Numbers grid)
    : x(std::move(grid)), values(model.draws(toVector(x), drawSource(scene))) {}

Numbers Draws::at(double place) const {
    if (values.size() == 0 || place < x.front() || place > x.back()) {
        return {};
    }
    const auto right = std::clamp<Index>(std::ranges::lower_bound(x, place) - x.begin(), 1, std::ssize(x) - 1);
    const double t = Interval{x[right - 1], x[right]}.fractionOf(place);
    return toNumbers((1 - t) * values.row(right - 1) + t * values.row(right));
}

Band bandOf(const Numbers& x, const Vector& mean, const Vector& halfWidth) {
    return {x, toNumbers(mean - halfWidth), toNumbers(mean + halfWidth)};
}

void addOutline(std::vector<Mark>& marks, const Scene& scene, const Predictive& model, Mark look) {
    const Numbers grid = plotGrid(scene, inputAxis(scene).range);
    const Marginals marginals = model.marginals(toVector(grid));
    const Band band = bandOf(grid, marginals.mean, centralZ(scene.number("level")) * marginals.epistemicSd());
    for (const Numbers& edge : {band.low, band.high}) {
        look.shape = Curve{grid, edge, Stroke::Dashed};
        marks.push_back(look);
    }
}

void addDraws(std::vector<Mark>& marks, const Draws& draws, Mark look) {
    for (Index draw = 0; draw < draws.values.cols(); ++draw) {
        look.shape = Curve{draws.x, toNumbers(draws.values.col(draw)), Stroke::Faint};
        marks.push_back(look);
        look.firstDraw += look.firstDraw >= 0 ? 1 : 0;
    }
}

void addData(Panel& panel, const Scene& scene) {
    const Dataset& data = *scene.data;
    const int seen = scene.integer("seen");
    const auto rows = [&](std::ptrdiff_t from, std::ptrdiff_t to, Glyph glyph) {
        return Points{{data.x().begin() + from, data.x().begin() + to},
                      {data.y().begin() + from, data.y().begin() + to},
                      glyph,
                      static_cast<int>(from)};
    };
    if (seen < std::ssize(data.y())) {
        panel.marks.push_back({"unseen", "Unseen", Role::Unseen, rows(seen, std::ssize(data.y()), Glyph::Dot)});
    }
    if (seen > 0) {
        panel.marks.push_back(
            {"data", ToyGenerator::of(scene) ? "Synthetic data" : "Data", Role::Data, rows(0, seen, Glyph::Dot)});
    }
    if (showsUpdate(scene, static_cast<double>(data.size()))) {
        panel.marks.push_back({"newest", "Newest", Role::Likelihood, rows(seen - 1, seen, Glyph::Ring)});
    }
}

void addProbe(Panel& panel, const Scene& scene, const std::string& parameter, const std::string& label) {
    const double x = scene.number(parameter);
    panel.marks.push_back({parameter, "", Role::Guide, Rule{x, Stroke::Thin}});
    panel.marks.push_back({parameter, "", Role::Guide, Label{x, panel.y.range.high, label}});
    panel.handles.push_back(
        {.name = parameter, .reach = Handle::Reach::Line, .x = x, .movedTo = [parameter](double to, double /*y*/) {
             return Parameters{{parameter, to}};
         }});
}

Panel predictionPanel(const Scene& scene, Prediction prediction) {
    Panel panel{.name = predictionName,
                .title = beliefRole(scene) == Role::Prior ? "Prediction before any data" : "Prediction",
                .description = "The data, with the predicted function and its uncertainty.",
                .x = inputAxis(scene),
                .y = targetAxis(scene),
                .data = {.kind = DataBinding::Kind::Plane, .nextRow = scene.integer("seen")}};
    const Numbers grid = plotGrid(scene, panel.x.range);
    const Marginals marginals =
        prediction.marginals ? *prediction.marginals : prediction.model.marginals(toVector(grid));
    const double z = centralZ(scene.number("level"));
    std::vector<Mark>& marks = panel.marks;

    marks.push_back({"total", levelText(scene) + (prediction.hasSpread ? " for y (with noise)" : " for y (noise only)"),
                     Role::Noise, bandOf(grid, marginals.mean, z * marginals.totalSd())});
    if (prediction.hasSpread) {
        marks.push_back({"epistemic", levelText(scene) + " for f (epistemic)", prediction.role,
                         bandOf(grid, marginals.mean, z * marginals.epistemicSd())});
    }
    addDraws(marks, prediction.draws, {.layer = "draws", .legend = "Draws", .role = prediction.role, .firstDraw = 0});
    std::ranges::move(prediction.overlays, std::back_inserter(marks));
    if (const auto truth = shownTruth(scene)) {
        marks.push_back({"truth", "Truth", Role::Truth,
                         sampledCurve(grid, [&](double x) { return truth->truth(x); }, Stroke::Dashed)});
    }
    marks.push_back({"mean", prediction.meanLegend, prediction.role, Curve{grid, toNumbers(marginals.mean)}});

    const double probe = scene.number("probe");
    const Slice slice = sliceAtProbe(scene, prediction.model);
    if (slice.y.sd > 0) {
        marks.push_back({"probe", "", Role::Guide, sidewaysDensity(panel, probe, slice.y)});
    }
    addProbe(panel, scene, "probe", "x*");
    panel.readout = fmt::format("x* = {}    f = {}    y = {}", formatToResolution(probe, panel.x.range.span() / 500),
                                meanAndSpread(slice.f.mean, slice.f.sd), meanAndSpread(slice.y.mean, slice.y.sd));
    addData(panel, scene);
    // A crowd of points would bury the mean.
    if (scene.data->size() > 1000) {
        std::ranges::stable_partition(marks, [](const Mark& mark) { return mark.layer != "mean"; });
    }
    return panel;
}

Panel slicePanel(const Scene& scene, const Predictive& model, Role role) {
    const Slice slice = sliceAtProbe(scene, model);
    const Axis values = targetAxis(scene);
    const double narrowest = values.range.span() / 200;
    // A spike of certainty may leave the panel, or it would flatten the density of y.
    const double peak = std::min(slice.f.sd > 0 ? slice.f.peak() : slice.y.peak(), 4 * slice.y.peak());
    Panel panel = framed(scene, {.name = "slice",
                                 .title = "Slice at x*",
                                 .description = "The distributions of f and of a new observation at the probe.",
                                 .x = values,
                                 .y = {"Density", densityRange(std::min(peak, 1 / narrowest))}});
    const double z = centralZ(scene.number("level"));
    const auto add = [&](const std::string& layer, const std::string& legend, Role look, Normal normal) {
        if (!(normal.sd > 0)) {
            panel.marks.push_back({layer, legend, look, Rule{normal.mean, Stroke::Bold}});
            return;
        }
        panel.marks.push_back(
            {layer, "", look,
             shadedUnder([&](double v) { return normal.density(v); }, around(normal.mean, z * normal.sd))});
        panel.marks.push_back({layer, legend, look, normalCurve(normal, panel.x.range)});
    };
    add("y", "y*", Role::Noise, slice.y);
    add("f", "f(x*)", role, slice.f);
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return std::holds_alternative<Band>(mark.shape); });
    if (const auto truth = shownTruth(scene)) {
        panel.marks.push_back({"truth", "Truth", Role::Truth, Rule{truth->truth(scene.number("probe"))}});
    }
    return panel;
}

Results predictionResults(const Scene& scene, const Predictive& model, const Places& at) {
    const Numbers places = at ? *at : plotGrid(scene, inputAxis(scene).range);
    const Marginals marginals = model.marginals(toVector(places));
    return {{"at", places},
            {"mean", toNumbers(marginals.mean)},
            {"epistemic_sd", toNumbers(marginals.epistemicSd())},
            {"total_sd", toNumbers(marginals.totalSd())}};
}

std::optional<Metric> trainingError(const Vector& residuals) {
    if (residuals.size() == 0) {
        return std::nullopt;
    }
    return Metric{"RMSE", residuals.norm() / std::sqrt(residuals.size()),
                  "The root mean squared error on the points seen."};
}

}  // namespace credence
