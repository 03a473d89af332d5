#include "bayesopt_lab.h"

namespace credence::labs::bayesopt {
namespace {

constexpr std::size_t mostSettingPanels = 12;

/// A category has no neighbours to join it to, so its bands are bars and its mean is a point.
void separateCategories(std::vector<Mark>& marks) {
    for (Mark& mark : marks) {
        if (const auto* band = std::get_if<Band>(&mark.shape)) {
            mark.shape = Bars{band->x, band->low, band->high, 0.4};
        } else if (const auto* curve = std::get_if<Curve>(&mark.shape)) {
            mark.shape = Points{.x = curve->x, .y = curve->y, .glyph = Glyph::Square};
        }
    }
}

std::vector<Mark> fitAlong(const Scene& scene, const Advice& advice, std::size_t index, const Axis& axis) {
    const SearchInput& input = advice.space.inputs[index];
    const Numbers grid = input.isCategorical()
                             ? input.grid(0)
                             : transformed(evenGrid({}, 161), [&](double share) { return axis.at(share); });
    Inputs places = toVector(advice.next).transpose().replicate(std::ssize(grid), 1);
    places.col(static_cast<Index>(index)) = toVector(grid);
    const Fit fit(scene, grid, advice.model->marginals(places));
    std::vector<Mark> marks = concatenated(fit.bands(beliefRole(scene)), {fit.mean(beliefRole(scene), "Mean")});
    if (input.isCategorical()) {
        separateCategories(marks);
    }
    return marks;
}

Panel panelAlong(const Scene& scene, const Advice& advice, std::size_t index) {
    const SearchInput& input = advice.space.inputs[index];
    const bool alone = advice.next.size() == 1;
    const PanelSpec spec = alone ? predictionSpec : predictionSpec.part(std::to_string(index + 1));
    Panel panel = spec.framed(
        scene,
        {.title = alone ? "" : "Along " + input.name,
         .description = alone ? ""
                              : "The prediction as this input changes and the others keep their next values. The "
                                "faint points are the data, wherever their other inputs lie.",
         .x = axisOfSetting(input),
         .y = targetAxis(scene)});
    panel.marks = fitAlong(scene, advice, index, panel.x);
    if (alone && input.logarithmic && input.zeroAt == 0) {
        addData(panel, scene);
    } else {
        const Dataset& data = *advice.shown.data;
        panel.add(
            {"data", alone ? "Data" : "Data, off this slice", alone ? Role::Data : Role::Guide,
             Points{.x = transformed(data.inputs[index].values, [&](double value) { return input.plotted(value); }),
                    .y = data.y(),
                    .size = alone ? 1 : 0.6},
             Part::Data});
    }
    if (alone && !advice.bestPlace.empty()) {
        panel.add({"best", "Best so far", Role::Data,
                   Points{.x = {input.plotted(advice.bestPlace[index])},
                          .y = {advice.best},
                          .glyph = Glyph::Ring,
                          .size = 1.3}});
    }
    panel.add({"next", "Next", Role::Approximation, Rule{input.plotted(advice.next[index])}});
    for (Mark& mark : panel.marks) {
        mark.legend = index == 0 ? mark.legend : "";
    }
    return panel;
}

}  // namespace

Axis axisOfSetting(const SearchInput& input) {
    Axis axis{.label = input.name, .logarithmic = input.logarithmic, .wholeNumbers = input.whole};
    const Interval shown = input.coordinates().widenedIfFlat().padded(0.06);
    axis.range = input.logarithmic ? Interval{std::pow(10.0, shown.low), std::pow(10.0, shown.high)} : shown;
    if (input.isCategorical()) {
        axis.range = {-0.6, input.range.high + 0.6};
        axis.ticks =
            transformed(input.grid(0), [&](double value) { return Tick{value, shortened(input.textOf(value), 12)}; });
    }
    if (input.zeroAt > 0) {
        constexpr double mostTicks = 4;
        const auto stride = static_cast<int>(std::ceil(input.coordinates().span() / mostTicks));
        axis.ticks = {{input.zeroAt, "0"}};
        for (auto power = static_cast<int>(std::ceil(input.coordinates().low)) + stride; power <= shown.high;
             power += stride) {
            axis.ticks.push_back({std::pow(10.0, power), formatNumber(std::pow(10.0, power), 1)});
        }
    }
    return axis;
}

std::vector<Panel> settingPanels(const Scene& scene, const Advice& advice) {
    std::vector<Panel> panels(std::min(advice.next.size(), mostSettingPanels));
    for (std::size_t index = 0; index < panels.size(); ++index) {
        panels[index] = panelAlong(scene, advice, index);
    }
    if (panels.size() < advice.next.size()) {
        panels.back().readout = fmt::format("{} of {} inputs", panels.size(), advice.next.size());
    }
    return panels;
}

}  // namespace credence::labs::bayesopt
