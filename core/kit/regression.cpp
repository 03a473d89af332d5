#include "core/kit/regression.h"

#include "core/base/calendar.h"
#include "core/engine/data_parameters.h"
#include "core/kit/bands.h"
#include "core/kit/panels.h"
#include "core/kit/regression_parameters.h"

namespace credence {
namespace {

struct Slice {
    Normal f;
    Normal y;
};

Slice sliceAtProbe(const Scene& scene, const Predictive& model) {
    const Marginals at = model.marginals(Inputs::Constant(1, 1, scene[param::probe]));
    if (!std::isfinite(at.mean[0] + at.totalSd()[0])) {
        throw NumericalError("The prediction overflows at the probe: move it nearer to the data.");
    }
    return {{at.mean[0], at.epistemicSd()[0]}, {at.mean[0], at.totalSd()[0]}};
}

void addDraws(std::vector<Mark>& marks, const Draws& draws, Mark look) {
    for (Index draw = 0; draw < draws.values.cols(); ++draw) {
        look.shape = Curve{draws.x, toNumbers(draws.values.col(draw)), Stroke::Faint};
        marks.push_back(look);
        look.firstDraw += look.firstDraw >= 0 ? 1 : 0;
    }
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
    return {.seed = scene[param::seed], .count = scene[param::draws], .phase = scene.view.phase};
}

Role beliefRole(const Scene& scene) {
    return scene[param::seen] == 0 ? Role::Prior : Role::Posterior;
}

Axis inputAxis(const Scene& scene) {
    const Dataset& data = *scene.data;
    return predictionSpec.zoomedX(scene, {data.inputs.front().name, holding(data.frame.x, data.x())});
}

Axis targetAxis(const Scene& scene) {
    const Dataset& data = *scene.data;
    return predictionSpec.zoomedY(scene, {data.target.name, holding(data.frame.y, data.y())});
}

Numbers plotGrid(const Scene& scene, Interval range) {
    const std::size_t rows = scene.data->size();
    const Axis axis{.range = range, .logarithmic = scene.view.figure.logX && range.low > 0};
    return mapped(evenGrid({}, rows <= 250    ? 321
                               : rows <= 1500 ? 1201
                                              : 801),
                  [&](double share) { return axis.at(share); });
}

Numbers coarseGrid(const Scene& scene, Interval range) {
    Numbers coarse;
    const Numbers fine = plotGrid(scene, range);
    for (std::size_t i = 0; i < fine.size(); i += 2) {
        coarse.push_back(fine[i]);
    }
    return coarse;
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

std::vector<Mark> outlineOf(const Scene& scene, const Predictive& model, Mark look) {
    return Fit(scene, plotGrid(scene, inputAxis(scene).range), model).outline(std::move(look));
}

std::vector<Mark> priorOverlay(const Scene& scene, const Predictive& prior, const Numbers& grid) {
    if (!scene[param::showPrior]) {
        return {};
    }
    std::vector<Mark> marks =
        outlineOf(scene, prior, {"prior", levelText(scene) + " for f (prior)", Role::Prior, {}, Part::PriorBand});
    addDraws(marks, Draws(prior, scene, grid), {"prior_draws", "Prior draws", Role::Prior, {}, Part::PriorDraws});
    return marks;
}

std::vector<Mark> previousOverlay(const Scene& scene, const Predictive& previous) {
    return outlineOf(scene, previous, {"previous", "Prior (last posterior)", Role::Prior, {}, Part::PreviousBand});
}

void addData(Panel& panel, const Scene& scene) {
    const Numbers& x = scene.data->x();
    const Numbers& y = scene.data->y();
    addRows(panel, scene, Glyph::Dot, [&](int from, int to) {
        return Points{{x.begin() + from, x.begin() + to}, {y.begin() + from, y.begin() + to}};
    });
    panel.data = {.kind = DataBinding::Kind::Plane, .nextRow = scene[param::seen]};
}

void addProbe(Panel& panel, const Scene& scene, const Param<double>& parameter) {
    addDraggedLine(panel, parameter.name, scene[parameter], {parameter.name});
    panel.add({parameter.name, "", Role::Guide, Label{scene[parameter], panel.y.range.high, parameter.symbol}});
}

Panel predictionPanel(const Scene& scene, Prediction prediction) {
    Panel panel = predictionSpec.with({.title = beliefRole(scene) == Role::Prior ? "Prediction before any data" : "",
                                       .x = inputAxis(scene),
                                       .y = targetAxis(scene)});
    const Numbers grid = plotGrid(scene, panel.x.range);
    const Fit fit = prediction.marginals ? Fit(scene, grid, *prediction.marginals) : Fit(scene, grid, prediction.model);
    std::vector<Mark>& marks = panel.marks = fit.bands(prediction.role, prediction.hasSpread);
    addDraws(marks, prediction.draws, {"draws", "Draws", prediction.role, {}, Part::Draws, 0});
    append(marks, std::move(prediction.overlays));
    addTruth(panel, scene, grid);
    marks.push_back(fit.mean(prediction.role, prediction.meanLegend));

    const double probe = scene[param::probe];
    const Slice slice = sliceAtProbe(scene, prediction.model);
    if (slice.y.sd > 0) {
        marks.push_back({"probe", "", Role::Guide, sidewaysDensity(panel, probe, slice.y)});
    }
    addProbe(panel, scene, param::probe);
    panel.readout = fmt::format(
        "x* = {}    f = {}    y = {}",
        (scene.data->inputs.front().dated ? formatDate : formatToResolution)(probe, panel.x.range.span() / 500),
        meanAndSpread(slice.f.mean, slice.f.sd), meanAndSpread(slice.y.mean, slice.y.sd));
    addData(panel, scene);
    // A crowd of points would bury the mean.
    if (scene.data->size() > 1000) {
        std::ranges::stable_partition(marks, [](const Mark& mark) { return mark.part != Part::Mean; });
    }
    return panel;
}

Panel slicePanel(const Scene& scene, const Predictive& model, Role role) {
    const Slice slice = sliceAtProbe(scene, model);
    const Axis values = targetAxis(scene);
    const double narrowest = values.range.span() / 200;
    // A spike of certainty may leave the panel, or it would flatten the density of y.
    const double peak = std::min(slice.f.sd > 0 ? slice.f.peak() : slice.y.peak(), 4 * slice.y.peak());
    Panel panel = sliceSpec.framed(scene, {.x = values, .y = {"Density", densityRange(std::min(peak, 1 / narrowest))}});
    const double z = centralZ(scene[param::level]);
    const auto add = [&](const std::string& layer, const std::string& legend, Role look, Normal normal) {
        if (!(normal.sd > 0)) {
            panel.add({layer, legend, look, Rule{normal.mean, Stroke::Bold}});
            return;
        }
        panel.add({layer, "", look,
                   shadedUnder([&](double v) { return normal.density(v); }, around(normal.mean, z * normal.sd))});
        panel.add({layer, legend, look, normalCurve(normal, panel.x.range)});
    };
    add("y", "y*", Role::Noise, slice.y);
    add("f", "f(x*)", role, slice.f);
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return std::holds_alternative<Band>(mark.shape); });
    if (const auto truth = shownTruth(scene)) {
        panel.add({"truth", "Truth", Role::Truth, Rule{truth->truth(scene[param::probe])}});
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

PythonModel pythonData(const Scene& scene) {
    return {.code = fmt::format("x = {}\ny = {}\nseen, level = {}, {}\n\n", pythonArray(scene.data->x()),
                                pythonArray(scene.data->y()), scene[param::seen], scene[param::level]),
            .seed = scene[param::seed],
            .draws = scene[param::draws]};
}

std::optional<Metric> trainingError(const Vector& residuals) {
    if (residuals.size() == 0) {
        return std::nullopt;
    }
    return Metric{"RMSE", residuals.norm() / std::sqrt(residuals.size()),
                  "The root mean squared error on the points seen."};
}

}  // namespace credence
