#include "core/kit/surfaces.h"

#include "core/kit/likelihood_parameters.h"
#include "core/kit/panels.h"

namespace credence {
namespace {

constexpr int mapSide = 41;
constexpr std::size_t mostSlices = 12;

Inputs along(const Scene& scene, Index input, const Numbers& grid) {
    Inputs places = probePlace(scene).replicate(std::ssize(grid), 1);
    places.col(input) = toVector(grid);
    return places;
}

Panel sliceAlong(const Scene& scene, const PanelSpec& slot, const Prediction& prediction, std::size_t input) {
    const Column& column = scene.data->inputs[input];
    const auto index = static_cast<Index>(input);
    Panel panel =
        slot.part(std::to_string(input + 1))
            .framed(scene, {.title = "Along " + column.name,
                            .description = "The prediction as this input changes and the others stay at the probe. The "
                                           "faint points are the data, wherever their other inputs lie.",
                            .x = axisOfInput(*scene.data, input),
                            .y = targetAxis(scene)});
    const Numbers grid = evenGrid(panel.x.range, 81);
    const Inputs places = along(scene, index, grid);
    const Fit fit(scene, grid, prediction.model.summary(places, scene[param::level]));
    panel.marks = fit.bands(prediction.role, prediction.hasSpread);
    const Dataset some = scene.data->select(sampleRows(scene[param::seen], 1500));
    panel.add({"data", isSynthetic(scene) ? "Synthetic data, off this slice" : "Data, off this slice", Role::Guide,
               Points{.x = some.inputs[input].values, .y = some.y(), .size = 0.6}, Part::Data});
    if (const auto truth = shownTruth(scene)) {
        panel.add({"truth", "Truth", Role::Truth,
                   Curve{grid, transformed(toRows(places), [&](const Numbers& x) { return truth->truthAt(x); }),
                         Stroke::Dashed},
                   Part::Truth});
    }
    panel.add(fit.mean(prediction.role, prediction.meanLegend));
    for (const Rival& rival : prediction.rivals) {
        append(panel.marks, rivalMarks({scene, grid, rival.model->summary(places, scene[param::level])}, rival.look));
    }
    const double probe = probePlace(scene)(0, index);
    panel.add({"probe", "", Role::Guide, Rule{probe, Stroke::Thin}});
    if (prediction.probed) {
        panel.handles.push_back({.name = "probe_at",
                                 .reach = Handle::Reach::Line,
                                 .x = probe,
                                 .layer = "probe",
                                 .context = {{"input", {static_cast<double>(input)}}}});
    }
    for (Mark& mark : panel.marks) {
        mark.legend = input == 0 ? mark.legend : "";
    }
    return panel;
}

/// Of many inputs, the most relevant ones.
std::vector<Panel> slicesOf(const Scene& scene, const PanelSpec& slot, const Prediction& prediction) {
    std::vector<std::size_t> inputs(scene.data->inputs.size());
    std::iota(inputs.begin(), inputs.end(), 0);
    if (inputs.size() > mostSlices) {
        const Numbers relevance = relevanceOf(scene, prediction.model);
        std::ranges::stable_sort(inputs.begin() + 1, inputs.end(), std::greater<>(),
                                 [&](std::size_t input) { return relevance[input]; });
        inputs.resize(mostSlices);
        std::ranges::sort(inputs);
    }
    std::vector<Panel> panels =
        transformed(inputs, [&](std::size_t input) { return sliceAlong(scene, slot, prediction, input); });
    if (inputs.size() < scene.data->inputs.size()) {
        panels.back().readout = fmt::format("{} of {} inputs", mostSlices, scene.data->inputs.size());
    }
    return panels;
}

std::vector<Panel> mapsOf(const Scene& scene, const Prediction& prediction) {
    const Dataset& data = *scene.data;
    Marginals map;
    const auto mean = [&](const Inputs& places) { return (map = prediction.model.marginals(places)).mean; };
    const Interval values = data.size() > 1 ? extentOf(data.y()).widenedIfFlat().padded(0.1).rounded() : data.frame.y;
    std::vector panels{
        surfaceMap(scene, predictionSpec.part("1").with({.title = "Mean of " + data.target.name}), Role::Likelihood,
                   mean, values),
        surfaceMap(scene, predictionSpec.part("2").with({.title = "Standard deviation of " + meanName(scene)}),
                   prediction.role, [&](const Inputs& /*places*/) { return map.epistemicSd(); })};
    const Inputs probe = probePlace(scene);
    for (Panel& panel : panels) {
        addRows(panel, scene, Glyph::Dot, [&](int from, int to) {
            return Points{{data.x().begin() + from, data.x().begin() + to},
                          {data.inputs[1].values.begin() + from, data.inputs[1].values.begin() + to}};
        });
        panel.data = {.kind = DataBinding::Kind::Plane, .nextRow = scene[param::seen]};
        if (prediction.probed) {
            panel.add({"probe", "Probe", Role::Data, Points{{probe(0)}, {probe(1)}, Glyph::Cross}});
            panel.handles.push_back({.name = "probe_at", .x = probe(0), .y = probe(1), .layer = "probe"});
        }
    }
    return panels;
}

}  // namespace

ParamSpecs surfaceParameters(const Scene& scene) {
    const Interval y = frameOf(scene).y;
    return {param::probeAt.when(hasSeveralInputs(scene)),
            param::newValue.over(y)
                .startingAt(roundToDigits(y.centre(), 3))
                .when(!isSynthetic(scene) && scene.data->inputs.size() == 2)};
}

void checkOnePerInput(const Scene& scene, const Param<Numbers>& list) {
    if (!scene[list].empty() && scene[list].size() != scene.data->inputs.size()) {
        throw InputError(fmt::format("{} needs {}, for {}.", list.name, counted(scene.data->inputs.size(), "number"),
                                     joined(namesOf(scene.data->inputs), ", ")));
    }
}

Axis axisOfInput(const Dataset& data, std::size_t input) {
    const Column& column = data.inputs[input];
    const Interval laterFrame =
        input == 1 && data.frame.second ? *data.frame.second : extentOf(column.values).widenedIfFlat().padded(0.1);
    const Interval frame = input == 0 ? data.frame.x : laterFrame;
    return {column.name, holding(frame, column.values)};
}

Inputs probePlace(const Scene& scene) {
    if (!hasSeveralInputs(scene)) {
        return Inputs::Constant(1, 1, scene[param::probe]);
    }
    Numbers place = scene[param::probeAt];
    while (place.size() < scene.data->inputs.size()) {
        place.push_back(axisOfInput(*scene.data, place.size()).range.centre());
    }
    return toVector(place).transpose();
}

Panel surfaceMap(const Scene& scene, Panel panel, Role role, const std::function<Vector(const Inputs&)>& values,
                 std::optional<Interval> scale, const std::vector<Interval>& domain) {
    panel.x = axisOfInput(*scene.data, 0);
    panel.y = axisOfInput(*scene.data, 1);
    panel.square = true;
    panel.zoomsWith = predictionSpec.name;
    panel = framed(scene, std::move(panel));
    std::array covered{panel.x.range, panel.y.range};
    for (std::size_t input = 0; input < domain.size(); ++input) {
        const Interval shared{domain[input].clamp(covered.at(input).low), domain[input].clamp(covered.at(input).high)};
        covered.at(input) = shared.drawable() ? shared : covered.at(input);
    }
    const Numbers heights = toNumbers(values(gridOver(covered[0], covered[1], mapSide)));
    panel.add({"map", "", role,
               Field{covered[0], covered[1], mapSide, heights,
                     scale.value_or(extentOf(heights).united({0, 0}).widenedIfFlat().rounded())}});
    return panel;
}

std::vector<Panel> predictionPanels(const Scene& scene, const Prediction& prediction) {
    if (!hasSeveralInputs(scene)) {
        return {predictionPanel(scene, prediction)};
    }
    std::vector<Panel> panels =
        scene.data->inputs.size() == 2 ? mapsOf(scene, prediction) : slicesOf(scene, predictionSpec, prediction);
    if (prediction.probed) {
        panels.front().readout = ProbeReading(scene, prediction.model).text(scene);
    }
    addAlarm(panels.front(), prediction.alarm);
    return panels;
}

void addPrediction(Report& report, const Scene& scene, const Prediction& prediction) {
    addPanel(report, scene, predictionSpec, [&] { return predictionPanels(scene, prediction); });
    addPanel(report, scene, slicesSpec, [&] { return slicesOf(scene, slicesSpec, prediction); });
}

Numbers relevanceOf(const Scene& scene, const Predictive& model) {
    const Inputs rows =
        scene[param::seen] == 0 ? probePlace(scene) : inputsOf(scene.data->select(sampleRows(scene[param::seen], 60)));
    Numbers sizes;
    for (const Column& input : scene.data->inputs) {
        const Eigen::RowVectorXd step = 0.1 * sdOf(input.values) * Vector::Unit(rows.cols(), std::ssize(sizes));
        sizes.push_back((model.mean(rows.rowwise() + step) - model.mean(rows.rowwise() - step)).norm() / 0.2 /
                        std::sqrt(rows.rows()));
    }
    return sizes;
}

Panel relevancePanel(const Scene& scene, const Predictive& model) {
    const Numbers sizes = relevanceOf(scene, model);
    Axis inputs{"Input", {-0.6, static_cast<double>(sizes.size()) - 0.4}};
    for (const Column& input : scene.data->inputs) {
        inputs.ticks.push_back({static_cast<double>(inputs.ticks.size()), input.name});
    }
    Panel panel =
        relevanceSpec.framed(scene, {.x = inputs, .y = {"Change per sd", densityRange(extentOf(sizes).high)}});
    panel.add({"relevance", "", beliefRole(scene),
               Bars{transformed(inputs.ticks, &Tick::value), Numbers(sizes.size(), 0), sizes}});
    return panel;
}

Results relevanceResults(const Scene& scene, const Predictive& model) {
    return hasSeveralInputs(scene) ? Results{{relevanceResult.name, relevanceOf(scene, model)}} : Results{};
}

Parameters moveProbe(const Scene& scene, const DragHandle& drag) {
    if (drag.name != param::probeAt.name) {
        return {};
    }
    if (!hasSeveralInputs(scene)) {
        return {param::probe(drag.to.x)};
    }
    Numbers place = toNumbers(probePlace(scene).row(0));
    if (drag.context.contains("input")) {
        place.at(static_cast<std::size_t>(drag.context.at("input").front())) = drag.to.x;
    } else {
        place = {drag.to.x, drag.to.y};
    }
    return {param::probeAt(place)};
}

Numbers measuredRowAt(const Scene& scene, Point point, const Numbers& moved) {
    const auto family = familyOf(scene);
    if (!hasSeveralInputs(scene)) {
        // Under a log link, a positive target that is almost 0 would be an extreme outlier.
        constexpr double leastShare = 0.005;
        const bool isPositive = family->link() == LinkFunction::Log && !family->isDiscrete();
        return {point.x,
                isPositive ? std::max(point.y, leastShare * frameOf(scene).y.span()) : family->nearest(point.y)};
    }
    const auto truth = generatorOf(scene);
    return {point.x, point.y,
            !moved.empty() ? moved.back()
                           : family->nearest(truth ? truth->truthAt({point.x, point.y}) : scene[param::newValue])};
}

Panel needsOneInput(const PanelSpec& spec) {
    return notePanel(spec, "For a single input");
}

}  // namespace credence
