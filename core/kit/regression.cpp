#include "core/kit/regression.h"

#include "core/base/calendar.h"
#include "core/engine/data_parameters.h"
#include "core/kit/bands.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/panels.h"
#include "core/kit/regression_parameters.h"
#include "core/kit/surfaces.h"

namespace credence {
namespace {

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

Inputs inputsOf(const Dataset& data) {
    Inputs x(data.size(), data.inputs.size());
    for (Index input = 0; input < x.cols(); ++input) {
        x.col(input) = toVector(data.inputs[input].values);
    }
    return x;
}

Inputs seenRows(const Scene& scene) {
    return inputsOf(*scene.data).topRows(scene[param::seen]);
}

Draws drawsOf(const Scene& scene, const Predictive& model) {
    return hasSeveralInputs(scene) ? Draws() : Draws(model, scene, coarseGrid(scene, inputAxis(scene).range));
}

std::vector<Mark> rivalMarks(const Fit& fit, Mark look) {
    std::vector<Mark> edges = fit.outline(look);
    look.shape = Curve{fit.grid, toNumbers(fit.marginals.mean), Stroke::Thin};
    return concatenated({std::move(look)}, std::move(edges));
}

ProbeReading::ProbeReading(const Scene& scene, const Predictive& model) {
    const Marginals at = model.marginals(probePlace(scene));
    if (!std::isfinite(at.mean[0] + at.variance[0] + (ignoresOutliers(scene) ? 0 : at.noiseVariance[0]))) {
        throw NumericalError("The prediction overflows at the probe: move it nearer to the data.");
    }
    f = {at.mean[0], at.epistemicSd()[0]};
    y = {at.mean[0], at.totalSd()[0]};
}

std::string ProbeReading::text(const Scene& scene) const {
    const std::string ofF = meanNoun(scene) + " = " + meanAndSpread(f.mean, f.sd);
    return hasYesOrNoTargets(scene) || std::isinf(y.sd) ? ofF : ofF + "    y = " + meanAndSpread(y.mean, y.sd);
}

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
    const Axis axis{data.target.name, holding(data.frame.y, data.y())};
    return hasSeveralInputs(scene) ? axis : predictionSpec.zoomedY(scene, axis);
}

Numbers plotGrid(const Scene& scene, Interval range) {
    const std::size_t rows = scene.data->size();
    const Axis axis{.range = range, .logarithmic = scene.view.figure.logX && range.low > 0};
    const int placesForManyRows = rows <= 1500 ? 1201 : 801;
    return transformed(evenGrid({}, rows <= 250 ? 321 : placesForManyRows),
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
    if (!scene[param::showPrior] || hasSeveralInputs(scene)) {
        return {};
    }
    std::vector<Mark> marks = outlineOf(
        scene, prior,
        {"prior", levelText(scene) + " for " + meanName(scene) + " (prior)", Role::Prior, {}, Part::PriorBand});
    addDraws(marks, Draws(prior, scene, grid), {"prior_draws", "Prior samples", Role::Prior, {}, Part::PriorDraws});
    return marks;
}

std::vector<Mark> previousOverlay(const Scene& scene, const Predictive& previous) {
    return outlineOf(scene, previous, {"previous", "Prior (last posterior)", Role::Prior, {}, Part::PreviousBand});
}

void addData(Panel& panel, const Scene& scene) {
    const Numbers& x = scene.data->x();
    const Numbers& y = scene.data->y();
    if (usesErrors(scene)) {
        Curve bars{.stroke = Stroke::Thin, .thickness = 0.7};
        for (const double error : seenErrors(scene)) {
            const std::size_t row = bars.x.size() / 3;
            append(bars.x, {x[row], x[row], NAN});
            append(bars.y, {y[row] - error, y[row] + error, NAN});
        }
        panel.add({"errors", "Known error (±1 sd)", Role::Data, std::move(bars)});
    }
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
    Panel panel = predictionSpec.with(
        {.title = beliefRole(scene) == Role::Prior ? "Prediction before any data" : prediction.title,
         .x = inputAxis(scene),
         .y = targetAxis(scene)});
    const Numbers grid = plotGrid(scene, panel.x.range);
    const Fit fit = prediction.marginals ? Fit(scene, grid, *prediction.marginals) : Fit(scene, grid, prediction.model);
    std::vector<Mark>& marks = panel.marks = fit.bands(prediction.role, prediction.hasSpread);
    addDraws(marks, prediction.draws, {"draws", prediction.drawsLegend, prediction.role, {}, Part::Draws, 0});
    append(marks, std::move(prediction.overlays));
    addTruth(panel, scene, grid);
    marks.push_back(prediction.meanRange ? meanRangeMark(*prediction.meanRange, prediction.role, "Range of the mean")
                                         : fit.mean(prediction.role, prediction.meanLegend));

    for (const Rival& rival : prediction.rivals) {
        append(marks, rivalMarks(rival.marginals ? Fit(scene, grid, *rival.marginals) : Fit(scene, grid, *rival.model),
                                 rival.look));
    }

    if (prediction.probed) {
        const double probe = scene[param::probe];
        const ProbeReading reading(scene, prediction.model);
        if (reading.y.sd > 0 && fit.marginals.bands.cols() == 0) {
            marks.push_back({"probe", "", Role::Guide, sidewaysDensity(panel, probe, reading.y)});
        }
        addProbe(panel, scene, param::probe);
        panel.readout = fmt::format(
            "x* = {}    {}",
            (scene.data->inputs.front().dated ? formatDate : formatToResolution)(probe, panel.x.range.span() / 500),
            reading.text(scene));
    }
    addData(panel, scene);
    addAlarm(panel, prediction.alarm);
    // A crowd of points would bury the mean.
    if (scene.data->size() > 1000) {
        std::ranges::stable_partition(marks, [](const Mark& mark) { return mark.part != Part::Mean; });
    }
    return panel;
}

Inputs placesOf(const Scene& scene, const Places& at) {
    const Index inputs = std::ssize(scene.data->inputs);
    if (!at) {
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        Inputs places = probePlace(scene).replicate(std::ssize(grid), 1);
        places.col(0) = toVector(grid);
        return places;
    }
    if (std::ssize(*at) % inputs != 0) {
        throw InputError(
            fmt::format("--at needs groups of {} numbers, for {}.", inputs, joined(namesOf(scene.data->inputs), ", ")));
    }
    return toVector(*at).reshaped(inputs, std::ssize(*at) / inputs).transpose();
}

Results marginalResults(const Marginals& marginals, double level) {
    const Matrix edges = marginals.bandsAt(level);
    return {{"mean", toNumbers(marginals.mean)},
            {"epistemic_sd", toNumbers(marginals.epistemicSd())},
            {"total_sd", toNumbers(marginals.totalSd())},
            {"low", toNumbers(edges.col(2))},
            {"high", toNumbers(edges.col(3))}};
}

Results predictionResults(const Scene& scene, const Predictive& model, const Places& at) {
    const Inputs places = placesOf(scene, at);
    return concatenated(
        Results{{"at", places.cols() == 1 ? ResultValue(toNumbers(places)) : ResultValue(toRows(places))}},
        marginalResults(model.summary(places, scene[param::level]), scene[param::level]));
}

PythonModel pythonData(const Scene& scene) {
    return {
        .code = fmt::format("x = {}\ny = {}\nseen, level = {}, {}\n\n", pythonArray(seenPart(scene, scene.data->x())),
                            pythonArray(seenPart(scene, scene.data->y())), scene[param::seen], scene[param::level]),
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
