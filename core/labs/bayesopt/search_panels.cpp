#include "bayesopt_lab.h"
#include "core/kit/surfaces.h"

namespace credence::labs::bayesopt {
namespace {

Numbers countsTo(std::size_t size, double first = 0) {
    Numbers counts(size);
    std::iota(counts.begin(), counts.end(), first);
    return counts;
}

/// Marks the next place. Against a hidden function, a click measures instead of adding a point.
void addNext(Panel& panel, const Scene& scene, const Advice& advice) {
    const bool map = advice.next.size() == 2;
    panel.add({"next", "Next", Role::Approximation, {}});
    if (map) {
        panel.marks.back().shape =
            Points{.x = {advice.next[0]}, .y = {advice.next[1]}, .glyph = Glyph::Diamond, .size = 1.4};
    } else {
        panel.marks.back().shape = Rule{advice.space.inputs.front().plotted(advice.next[0])};
    }
    if (!isSynthetic(scene)) {
        return;
    }
    panel.data = {};
    for (Mark& mark : panel.marks) {
        if (auto* points = std::get_if<Points>(&mark.shape)) {
            points->firstRow = -1;
        }
    }
    if (scene[own::measured] < scene[own::budget]) {
        addPointerHandle(panel, "measure", {advice.next[0], map ? advice.next[1] : panel.y.at(0.5)}).context = {
            {"number", {scene[own::measured] + 1.0}}};
    }
}

}  // namespace

void addFitPanels(Report& report, const Scene& scene, const Advice& advice) {
    Scene shown = advice.shown;
    shown.view = scene.view;
    for (const ParamSpec& spec : ParamSpecs{param::level, param::showTruth}) {
        shown.parameters[spec.name] = scene.value(spec.name);
    }
    if (!isSynthetic(scene)) {
        shown.data = scene.data;
    }
    const std::size_t inputs = advice.next.size();
    addPanel(report, scene, predictionSpec, [&] {
        if (advice.space.isEncoded()) {
            return settingPanels(shown, advice);
        }
        std::vector<Panel> panels =
            predictionPanels(shown, {.model = *advice.model, .role = beliefRole(shown), .probed = false});
        for (Panel& panel : panels) {
            if (inputs <= 2 && !advice.bestPlace.empty()) {
                panel.add({"best", "Best so far", Role::Data,
                           Points{.x = {advice.bestPlace[0]},
                                  .y = {inputs == 1 ? advice.best : advice.bestPlace[1]},
                                  .glyph = Glyph::Ring,
                                  .size = 1.3}});
            }
            if (inputs <= 2) {
                addNext(panel, scene, advice);
            }
        }
        panels.front().readout = inputs > 2 ? "through the next place" : "";
        return panels;
    });
}

Panel acquisitionPanel(const Scene& scene, const Advice& advice) {
    const std::string label = own::acquisition.options[static_cast<int>(scene[own::acquisition])].label;
    Panel panel = panels::acquisition.with({});
    const std::string goal = signOf(scene) > 0 ? "to maximise" : "to minimise";
    const SearchInput& first = advice.space.inputs.front();
    if (advice.next.size() > (advice.space.isEncoded() ? 1U : 2U)) {
        panel = panels::acquisition.with({.title = "What to measure next",
                                          .readout = goal,
                                          .hasAxes = false,
                                          .table = {{"Input", "Next", "Best so far"}}});
        for (std::size_t input = 0; input < advice.next.size(); ++input) {
            const SearchInput& each = advice.space.inputs[input];
            panel.table.push_back({each.name, each.textOf(advice.next[input]),
                                   advice.bestPlace.empty() ? "" : each.textOf(advice.bestPlace[input])});
        }
        return panel;
    }
    if (advice.next.size() == 2) {
        panel.title = label;
        panel = surfaceMap(scene, std::move(panel), Role::Noise, std::bind_front(&Advice::worth, &advice), {},
                           domainOf(scene));
    } else {
        constexpr int places = 321;
        const Numbers values = first.whole || first.logarithmic ? first.grid(places) : evenGrid(first.range, places);
        const Numbers worth = toNumbers(advice.worth(toVector(values)));
        const Numbers grid = transformed(values, [&](double value) { return first.plotted(value); });
        const bool positive =
            scene[own::acquisition] == Acquisition::Improvement || scene[own::acquisition] == Acquisition::Probability;
        const Interval range =
            positive ? densityRange(extentOf(worth).high) : extentOf(worth).widenedIfFlat().padded(0.1).rounded();
        panel = panels::acquisition.framed(
            scene,
            {.x = advice.space.isEncoded() ? predictionSpec.zoomedX(scene, axisOfSetting(first)) : inputAxis(scene),
             .y = {label, range}});
        panel.isUnderMain = true;
        const Numbers floor(grid.size(), range.low);
        constexpr std::size_t mostBars = 40;
        if (first.isCategorical() || (first.whole && !first.logarithmic && grid.size() <= mostBars)) {
            panel.add({"worth", "", Role::Noise, Bars{grid, floor, worth, 0.4}});
        } else {
            panel.add({"worth", "", Role::Noise, Band{grid, floor, worth}});
            panel.add({"worth", "", Role::Noise, Curve{grid, worth}});
        }
    }
    addNext(panel, scene, advice);
    panel.marks.back().legend.clear();
    panel.readout = goal + ", try " + joined(advice.nextInWords(), ", ");
    return panel;
}

Numbers quantileByStep(const std::vector<Numbers>& repeats, double share) {
    Numbers result(repeats.empty() ? 0 : repeats.front().size());
    for (std::size_t step = 0; step < result.size(); ++step) {
        result[step] =
            quantileOf(transformed(repeats, [step](const Numbers& regrets) { return regrets[step]; }), share);
    }
    return result;
}

Panel regretPanel(const Scene& scene, const Numbers& shown, const std::vector<Numbers>& guided,
                  const std::vector<Numbers>& random) {
    const double top = std::pow(10.0, std::ceil(std::log10(scene.data->frame.y.span() / 4)));
    Panel panel = panels::regret.framed(
        scene, {.readout = guided.empty() ? "" : "median and middle half of " + counted(guided.size(), "repeat"),
                .x = {.label = "Measurements", .range = {0, 1.0 * scene[own::budget]}, .wholeNumbers = true},
                .y = {"Regret", {top / 1e4, top}, true}});
    const auto inView = [&](const Numbers& regrets) {
        return transformed(
            regrets, [&](double regret) { return std::clamp(regret, panel.y.range.low, 100 * panel.y.range.high); });
    };
    const auto add = [&](const std::vector<Numbers>& repeats, Mark look, Stroke stroke) {
        const Numbers median = inView(quantileByStep(repeats, 0.5));
        panel.add({look.layer, "", look.role,
                   Band{countsTo(median.size()), inView(quantileByStep(repeats, 0.25)),
                        inView(quantileByStep(repeats, 0.75))}});
        look.shape = Curve{countsTo(median.size()), median, stroke};
        panel.add(std::move(look));
    };
    add(random, {"random", "Random search", Role::Truth}, Stroke::Dashed);
    add(guided, {"guided", "This acquisition", Role::Posterior}, Stroke::Bold);
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return std::holds_alternative<Band>(mark.shape); });
    panel.add({"game", "This game", Role::Data, Curve{countsTo(shown.size()), inView(shown), Stroke::Thin}});
    panel.add({"game", "", Role::Data, Points{.x = countsTo(shown.size()), .y = inView(shown), .size = 0.6}});
    return panel;
}

Panel bestSoFarPanel(const Scene& scene) {
    const Numbers values = firstPoints(scene).y();
    Numbers best = values;
    for (std::size_t row = 1; row < best.size(); ++row) {
        best[row] = signOf(scene) * std::max(signOf(scene) * best[row], signOf(scene) * best[row - 1]);
    }
    Panel panel = panels::regret.framed(
        scene, {.title = "Best so far",
                .x = {.label = "Row", .range = {0, static_cast<double>(values.size()) + 1}, .wholeNumbers = true},
                .y = {scene.data->target.name, holding(scene.data->frame.y, values)}});
    panel.add({"rows", "", Role::Guide, Points{.x = countsTo(values.size(), 1), .y = values, .size = 0.7}});
    panel.add({"best", "", Role::Data, Curve{countsTo(values.size(), 1), best}});
    return panel;
}

}  // namespace credence::labs::bayesopt
