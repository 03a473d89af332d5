#include "core/kit/likelihood_parameters.h"
#include "core/kit/regression.h"
#include "core/kit/surfaces.h"
#include "core/models/observed.h"

namespace credence {
namespace {

Panel sliceFrame(const Scene& scene, double peak) {
    const Axis values = targetAxis(scene);
    return sliceSpec.framed(scene,
                            {.x = values, .y = {"Density", densityRange(std::min(peak, 200 / values.range.span()))}});
}

Panel gaussianSlice(const Scene& scene, const ProbeReading& slice, Role role) {
    // A spike of certainty may leave the panel, or it would flatten the density of y.
    Panel panel = sliceFrame(scene, std::min(slice.f.sd > 0 ? slice.f.peak() : slice.y.peak(), 4 * slice.y.peak()));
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
    return panel;
}

/// The density of E[y | f] is the probability between two of its quantiles, over their distance.
Curve densityOfMean(const PlaceBelief& belief) {
    Curve curve;
    for (const double z : evenGrid({-3, 3}, 41)) {
        const Interval between{belief.meanAt(z - 0.2), belief.meanAt(z + 0.2)};
        if (between.span() > 0) {
            addPoint(curve, belief.meanAt(z), (normalCdf(z + 0.2) - normalCdf(z - 0.2)) / between.span());
        }
    }
    return curve;
}

Panel observedSlice(const Scene& scene, const Observed& model, Role role) {
    const PlaceBelief belief = model.beliefAt(probePlace(scene));
    const Family& family = model.family();
    const Interval range = sliceFrame(scene, 1).x.range;
    const bool whole = family.isDiscrete() && range.span() < 200;
    Numbers y = transformed(refinedGrid(range, {belief.targetAt(-3), belief.targetAt(3)}),
                            [&](double value) { return family.nearest(value); });
    y.erase(std::unique(y.begin(), y.end()), y.end());
    const Numbers heights = belief.densities(y);
    const Curve mean = densityOfMean(belief);
    Panel panel =
        sliceFrame(scene, std::clamp(extentOf(mean.y).high, extentOf(heights).high, 4 * extentOf(heights).high));
    if (whole) {
        panel.y.label = "Density, or probability";
        panel.add({"y", "y*", Role::Noise, Bars{y, Numbers(y.size(), 0), heights, std::min(0.7, range.span() / 10)}});
    } else {
        panel.add({"y", "y*", Role::Noise, Curve{y, heights}});
    }
    const std::string legend = hasLink(scene) ? "The " + meanNoun(scene) : "f(x*)";
    panel.add(mean.x.empty() ? Mark{"f", legend, role, Rule{belief.meanAt(0), Stroke::Bold}}
                             : Mark{"f", legend, role, mean});
    return panel;
}

}  // namespace

Panel slicePanel(const Scene& scene, const Predictive& model, Role role) {
    const auto* observed = dynamic_cast<const Observed*>(&model);
    Panel panel =
        observed != nullptr ? observedSlice(scene, *observed, role) : gaussianSlice(scene, {scene, model}, role);
    if (const auto truth = shownTruth(scene)) {
        panel.add({"truth", "Truth", Role::Truth, Rule{truth->truthAt(toNumbers(probePlace(scene).row(0)))}});
    }
    return panel;
}

}  // namespace credence
