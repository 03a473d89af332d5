#include "experiment.h"

namespace credence::labs::active {
namespace {

bool isCurve(const Scene& scene) {
    return scene.data->inputs.size() == 1 && !scene.data->inputs.front().isText();
}

Rows unmeasured(const Scene& scene, const Experiment& experiment) {
    Rows positions;
    for (std::size_t i = 0; i < experiment.pool().rows.size(); ++i) {
        if (std::ranges::count(experiment.measured(scene[own::measured]), i) == 0) {
            positions.push_back(i);
        }
    }
    return positions;
}

/// `y` is empty if only x tells the candidates apart.
void addChooser(Panel& panel, const Scene& scene, const Experiment& experiment, const Numbers& x, const Numbers& y) {
    const Rows open = unmeasured(scene, experiment);
    if (open.empty()) {
        return;
    }
    const auto rowOf = [&](std::size_t position) { return static_cast<double>(experiment.pool().rows[position] + 1); };
    std::map<std::string, Numbers> context{{"x", valuesAt(x, open)},
                                           {"y", y.empty() ? y : valuesAt(y, open)},
                                           {"spans", {panel.x.range.span(), panel.y.range.span()}}};
    std::ranges::transform(open, std::back_inserter(context["rows"]), rowOf);
    std::ranges::transform(
        experiment.measured(std::min(scene[own::measured], scene[own::budget] - 1)).subspan(experiment.startCount()),
        std::back_inserter(context["earlier"]), rowOf);
    const Point first{x[open.front()], y.empty() ? panel.y.range.centre() : y[open.front()]};
    addPointerHandle(panel, "chosen", first).context = std::move(context);
}

Axis poolAxis(const Scene& scene) {
    return panels::fit.zoomedX(
        scene, {scene.data->inputs.front().name, extentOf(scene.data->x()).widenedIfFlat().padded(0.04)});
}

Axis measuredAxis(const Scene& scene, const std::string& prefix) {
    return {prefix + scene.data->target.name,
            extentOf(scene.data->y()).widenedIfFlat().padded(isCurve(scene) ? 0.35 : 0.05)};
}

}  // namespace

Panel fitPanel(const Scene& scene, Experiment& experiment) {
    const Experiment::State& state = experiment.after(scene[own::measured]);
    const Pool& pool = experiment.pool();
    const auto measured = experiment.measured(scene[own::measured]);
    const Rows known(measured.begin(), measured.end());
    const Numbers knownY = toNumbers(pool.candidates.y(known));
    Panel panel = panels::fit.with(
        {.readout = counted(known.size(), isSynthetic(scene) ? "synthetic measurement" : "measurement")});
    if (!isCurve(scene)) {
        panel.x = measuredAxis(scene, "True ");
        panel.y = measuredAxis(scene, "Predicted ");
        const Numbers ends{panel.x.range.low, panel.x.range.high};
        panel.marks = {
            {"diagonal", "", Role::Truth, Curve{ends, ends, Stroke::Dashed}},
            {"test", "Held out", Role::Posterior,
             Points{toNumbers(pool.test.y), toNumbers(state.model(pool.test.x).values.mean)}},
            {"data", "Measured", Role::Data,
             Points{knownY, toNumbers(state.model(pool.candidates.x(known, everything)).values.mean)}, Part::Data}};
        return framed(scene, std::move(panel));
    }
    panel.x = poolAxis(scene);
    panel.y = panels::fit.zoomedY(scene, measuredAxis(scene, ""));
    const Numbers grid = evenGrid(panel.x.range, 241);
    const Fit fit(
        scene, grid,
        state.model((toVector(grid).array() - pool.encoding.input(0).shift) / pool.encoding.input(0).scale).values);
    const Numbers x = valuesAt(scene.data->x(), pool.rows);
    const Numbers openX = valuesAt(x, unmeasured(scene, experiment));
    panel.marks = fit.bands(Role::Posterior);
    panel.add(
        {"pool", "Candidates", Role::Unseen, Points{openX, Numbers(openX.size(), panel.y.at(0.02)), Glyph::Tick}});
    addTruth(panel, scene, grid);
    if (state.next) {
        panel.add({"next", "Next", Role::Likelihood, Rule{x[*state.next], Stroke::Thin}});
    }
    panel.add(fit.mean(Role::Posterior, "Mean"));
    panel.add({"data", "Measured", Role::Data, Points{valuesAt(x, known), knownY}, Part::Data});
    addChooser(panel, scene, experiment, x, {});
    return panel;
}

Panel acquisitionPanel(const Scene& scene, Experiment& experiment) {
    const Experiment::State& state = experiment.after(scene[own::measured]);
    const Pool& pool = experiment.pool();
    const bool total = scene[own::strategy] == Strategy::Total;
    const Numbers x =
        isCurve(scene) ? valuesAt(scene.data->x(), pool.rows) : toNumbers(state.model(pool.candidates.x).values.mean);
    const Numbers worth = toNumbers(state.acquisition);
    Panel panel = panels::acquisition.framed(
        scene, {.x = isCurve(scene) ? poolAxis(scene) : measuredAxis(scene, "Predicted "),
                .y = {total ? "Total sd" : "Epistemic sd", densityRange(extentOf(worth).high)}});
    panel.isUnderMain = isCurve(scene);
    const Rows open = unmeasured(scene, experiment);
    panel.add(
        {"candidates", "", total ? Role::Noise : Role::Posterior, Points{valuesAt(x, open), valuesAt(worth, open)}});
    if (state.next) {
        panel.add({"next", "Next", Role::Likelihood, Points{{x[*state.next]}, {worth[*state.next]}, Glyph::Ring}});
        if (!scene.data->rowNames.empty()) {
            panel.readout = scene.data->rowNames[pool.rows[*state.next]];
        }
    }
    addChooser(panel, scene, experiment, x, isCurve(scene) ? Numbers{} : worth);
    return panel;
}

Parameters chooseByHand(const Scene& /*scene*/, const DragHandle& drag) {
    const Numbers& spans = drag.context.at("spans");
    const Numbers& y = drag.context.at("y");
    Vector distances = ((toVector(drag.context.at("x")).array() - drag.to.x) / spans[0]).square();
    if (!y.empty()) {
        distances.array() += ((toVector(y).array() - drag.to.y) / spans[1]).square();
    }
    Numbers chosen = drag.context.at("earlier");
    chosen.push_back(drag.context.at("rows")[std::ranges::min_element(distances) - distances.begin()]);
    return {own::strategy(Strategy::Hand), own::measured(static_cast<int>(chosen.size())), own::chosen(chosen)};
}

}  // namespace credence::labs::active
