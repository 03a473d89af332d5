// What a scene of the lab asks for, in the terms of the models.

#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

/// Where the user put them, or else spread evenly through the distinct x of all rows. For several inputs, at some of
/// the rows.
Inputs inducingPlaces(const Scene& scene) {
    const Index inputs = std::ssize(scene.data->inputs);
    if (scene[own::inducing] == 0) {
        return {};
    }
    if (const Numbers& given = scene[own::inducingAt]; !given.empty()) {
        return toVector(given).reshaped(inputs, std::ssize(given) / inputs).transpose();
    }
    if (inputs > 1) {
        return inputsOf(scene.data->select(sampleRows(scene.data->size(), scene[own::inducing])));
    }
    Numbers distinct = scene.data->x();
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    const auto count = std::min(scene[own::inducing], static_cast<int>(distinct.size()));
    return toVector(transformed(evenGrid({0, static_cast<double>(distinct.size()) - 1}, count),
                                [&](const double rank) { return distinct[std::lround(rank)]; }));
}

}  // namespace

bool isConjugate(const Scene& scene) {
    return familyOf(scene)->isGaussian() && (!usesErrors(scene) || scene[own::inducing] == 0);
}

bool averages(const Scene& scene) {
    return isConjugate(scene) && asksForAverage(scene);
}

Index unusedInputs(const Scene& scene) {
    const Index used = scene[own::usedInputs];
    return used == 0 ? 0 : std::max<Index>(0, std::ssize(scene.data->inputs) - used);
}

GpSetting usedSettingOf(const Scene& scene) {
    GpSetting setting = gpSettingOf(scene);
    setting.scales.tail(unusedInputs(scene)) *= unusedScale;
    return setting;
}

GpProblem gpProblemOf(const Scene& scene) {
    GpProblem problem = gpRowsOf(scene);
    problem.inducing = inducingPlaces(scene);
    return problem;
}

void addInducingPoints(Report& report, const Scene& scene) {
    if (scene[own::inducing] == 0 || hasSeveralInputs(scene) || !shows(scene, predictionSpec)) {
        return;
    }
    Panel& panel = report.panels.front();
    const Numbers places = toNumbers(inducingPlaces(scene));
    const double height = panel.y.range.at(0.025);
    panel.add({"inducing", "Inducing points", Role::Approximation,
               Points{places, Numbers(places.size(), height), Glyph::Triangle}, Part::InducingPoints});
    for (std::size_t i = 0; i < places.size(); ++i) {
        panel.handles.push_back({.name = "inducing_" + std::to_string(i),
                                 .x = places[i],
                                 .y = height,
                                 .drawn = false,
                                 .context = {{"index", {static_cast<double>(i)}}}});
    }
}

std::vector<std::string> valueNames(const Scene& scene) {
    return concatenated(namesOf(kernelSlots(kernelExpressionOf(scene))),
                        {own::noiseSd.name, param::gp::inputScales.name});
}

bool estimatesScales(const Scene& scene) {
    return isConjugate(scene) &&
           std::ranges::any_of(valueNames(scene), [&](const std::string& name) { return estimates(scene, name); });
}

GpEstimate estimateOf(const Scene& scene) {
    Scene all = scene;
    all.set(param::seen(static_cast<int>(scene.data->size())));
    std::vector<bool> free =
        transformed(valueNames(scene), [&](const std::string& name) { return estimates(scene, name); });
    free.back() = free.back() && unusedInputs(scene) == 0;
    return estimateGp(gpRowsOf(all), usedSettingOf(all), free, EstimateEffort::Full);
}

bool isQuickToEstimate(const Scene& scene) {
    const bool simple = hasOneInput(scene) && kernelExpressionOf(scene).terms().size() == 1;
    return scene.data->size() <= (simple ? 1500 : 100);
}

}  // namespace credence::labs::gp
