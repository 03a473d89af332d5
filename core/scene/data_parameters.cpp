#include "core/scene/data_parameters.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/scene/bundled_data.h"
#include "core/scene/toy_data.h"

namespace credence {
namespace {

constexpr double maxToyPoints = 100'000;

std::vector<Option> datasetOptions(const Scene& scene, DataShape shape) {
    std::vector<Option> options;
    for (const ToySet& set : toySets()) {
        if (set.hasInput == (shape == DataShape::Curve)) {
            options.push_back({set.name, set.label});
        }
    }
    for (const BundledSet& set : bundledSets()) {
        options.push_back({set.name, set.label, set.data.source});
    }
    const bool custom = scene.data && scene.text("dataset") == customData;
    options.push_back(
        {.name = customData, .label = "Your data", .help = custom ? scene.data->source : "", .offered = false});
    return options;
}

bool isToy(const std::string& dataset) {
    return std::ranges::count(toySets(), dataset, &ToySet::name) > 0;
}

bool differ(const Scene& a, const Scene& b, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return a.has(name) && a.value(name) != b.value(name); });
}

}  // namespace

ParamSpec seedParameter() {
    return integerParam({"seed", "Seed", "", "Picks the random points and draws."}, 6, {0, 100})
        .within(0, 4294967295.0)
        .structural()
        .in(group::advanced);
}

ParamSpec timelineParameter(ParamNames names, double count) {
    ParamSpec spec = integerParam(std::move(names), count, {0, count}).withoutControl();
    spec.followsMaximum = true;
    return spec;
}

ParamSpec seenParameter(double count) {
    return timelineParameter({"seen", "Seen", "n", "The model has seen the first n observations."}, count);
}

ParamSpecs dataParameters(const Scene& scene, DataShape shape) {
    const bool curve = shape == DataShape::Curve;
    const std::string initialSet = curve ? "sine" : "gaussian";
    const std::string dataset = scene.valueOr("dataset", initialSet);
    const bool toy = isToy(dataset);
    const bool typed = dataset == "formula";
    const double noiseSlider = curve ? frameOf(scene).y.span() / toyFrame.y.span() : 3;
    ParamSpecs specs{
        choiceParam({"dataset", "Data set", "", "Synthetic points, a bundled real set, or your own table."}, initialSet,
                    datasetOptions(scene, shape))};
    if (curve) {
        append(
            specs,
            {
                textParam({"formula", "Formula", "f(x)",
                           "The true function, with + - * / ^, pi, sin, cos, exp, log, sqrt, abs and the like."},
                          "2 * x * sin(12 * x)")
                    .when(typed),
                realParam({"x_from", "From x", "", "The lowest x of the formula's points."}, 0, {-10, 0}).when(typed),
                realParam({"x_to", "To x", "", "The highest x of the formula's points."}, 1, {0.1, 10}).when(typed),
            });
    } else {
        specs.push_back(
            realParam({"true_mean", "True mean", "", "The mean that the synthetic points scatter about."}, 2, {-4, 4})
                .when(toy));
    }
    append(specs, {
                      integerParam({"points", "Points", "", "How many synthetic points; 0 shows the prior."},
                                   curve ? 20 : 3, {0, curve ? 200.0 : 50.0})
                          .within(0, maxToyPoints)
                          .when(toy),
                      realParam({"data_noise_sd", "Noise in the data", "",
                                 "The standard deviation of the noise in the synthetic points."},
                                curve ? 0.3 : 1.5, {0, noiseSlider})
                          .within(0, largestValue)
                          .when(toy),
                  });
    for (ParamSpec& spec : specs) {
        spec = std::move(spec).structural().in(group::data);
    }
    specs.push_back(seenParameter(scene.data ? static_cast<double>(scene.data->size()) : 0));
    return specs;
}

Dataset shapedFor(Dataset data, DataShape shape) {
    if (shape == DataShape::None) {
        throw InputError("This lab takes no table.");
    }
    if (shape == DataShape::Values) {
        data.inputs.clear();
    } else if (data.inputs.size() != 1) {
        throw InputError(fmt::format("This lab needs one input column, not {}.", data.inputs.size()));
    }
    return data;
}

std::shared_ptr<const Dataset> dataFor(const Scene& after, const Scene& before, DataShape shape) {
    if (shape == DataShape::None) {
        return nullptr;
    }
    const bool sameSet = before.data && !differ(after, before, {"dataset", "formula", "x_from", "x_to"});
    if (const auto generator = ToyGenerator::of(after)) {
        const auto count = static_cast<std::size_t>(std::min(after.number("points"), maxToyPoints));
        if (!sameSet) {
            return std::make_shared<Dataset>(generator->generate(count));
        }
        if (!differ(after, before, {"points", "data_noise_sd", "true_mean", "seed"})) {
            return before.data;
        }
        return std::make_shared<Dataset>(regenerated(*before.data, *ToyGenerator::of(before), *generator, count));
    }
    if (before.data && !differ(after, before, {"dataset"})) {
        return before.data;
    }
    const auto bundled = std::ranges::find(bundledSets(), after.text("dataset"), &BundledSet::name);
    if (bundled == bundledSets().end()) {
        throw InputError("The dataset 'custom' needs a table: give one with --data.");
    }
    return std::make_shared<Dataset>(shapedFor(bundled->data, shape));
}

Frame frameOf(const Scene& scene) {
    return scene.data ? scene.data->frame : toyFrame;
}

bool hasToyScale(const Scene& scene) {
    return !scene.data ||
           (isToy(scene.text("dataset")) && (scene.data->inputs.empty() || scene.data->frame == toyFrame));
}

std::span<const double> seenPart(const Scene& scene, const Numbers& column) {
    return std::span(column).first(scene.integer("seen"));
}

bool showsUpdate(const Scene& scene, double count) {
    return scene.number("seen") > 0 && (scene.number("seen") < count || scene.flag("show_update"));
}

}  // namespace credence
