#include "core/labs/data_parameters.h"

#include "core/base/error.h"
#include "core/labs/bundled_data.h"
#include "core/scene/toy_classes.h"
#include "core/scene/toy_data.h"

namespace credence {
namespace {

constexpr double maxToyPoints = 100'000;
constexpr auto phantomData = "phantom";

std::string initialSet(DataShape shape) {
    static const std::map<DataShape, std::string> names{
        {DataShape::Values, "gaussian"}, {DataShape::Curve, "sine"}, {DataShape::Classes, "blobs"},
        {DataShape::Table, "digits"},    {DataShape::Pool, "sine"},  {DataShape::Picture, phantomData}};
    return names.at(shape);
}

std::vector<Option> datasetOptions(const Scene& scene, DataShape shape) {
    std::vector<Option> options;
    for (const ToySet& set : toySets()) {
        if (set.hasInput ? shape == DataShape::Curve || shape == DataShape::Pool : shape == DataShape::Values) {
            options.push_back({set.name, set.label});
        }
    }
    for (const ToyClasses& set : toyClassSets()) {
        if (shape == DataShape::Classes) {
            options.push_back({set.name, set.label});
        }
    }
    if (shape == DataShape::Picture) {
        options.push_back({phantomData, "Organ phantom", "Synthetic, and not for clinical use."});
    }
    for (const BundledSet& set : bundledSets()) {
        if (std::ranges::count(set.shapes, shape) > 0) {
            options.push_back({set.name, set.label, set.credit});
        }
    }
    const bool custom = scene.data && scene.text("dataset") == customData;
    options.push_back({.name = customData,
                       .label = shape == DataShape::Picture ? "Your picture" : "Your data",
                       .help = custom ? scene.data->source : "",
                       .offered = false});
    return options;
}

bool isToy(const std::string& dataset) {
    return std::ranges::count(toySets(), dataset, &ToySet::name) > 0 || findToyClasses(dataset) != nullptr;
}

bool differ(const Scene& a, const Scene& b, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return a.has(name) && a.value(name) != b.value(name); });
}

ParamSpecs toyParameters(const Scene& scene, DataShape shape, const std::string& dataset) {
    const auto with = [](ParamSpecs specs, double points, double mostPoints, double noise, double mostNoise) {
        append(specs, {integerParam({"points", "Points", "", "How many synthetic points; 0 shows the prior."}, points,
                                    {0, mostPoints})
                           .within(0, maxToyPoints),
                       realParam({"data_noise_sd", "Noise in the data", "",
                                  "The scatter of the synthetic points about the truth."},
                                 noise, {0, mostNoise})
                           .within(0, largestValue)});
        return specs;
    };
    if (shape == DataShape::Values) {
        return with({realParam({"true_mean", "True mean", "", "The mean that the synthetic points scatter about."}, 2,
                               {-4, 4})},
                    3, 50, 1.5, 3);
    }
    if (shape == DataShape::Classes) {
        const ToyClasses* set = findToyClasses(dataset);
        return with({integerParam({"classes", "Classes", "", "How many synthetic classes."}, 3, {2, maxPlaneClasses})
                         .when(set != nullptr && set->takesCount)},
                    120, 300, 0.3, 1);
    }
    const bool typed = dataset == "formula";
    const bool pool = shape == DataShape::Pool;
    return with({textParam({"formula", "Formula", "f(x)",
                            "The true function, with + - * / ^, pi, sin, cos, exp, log, sqrt, abs and the like."},
                           "2 * x * sin(12 * x)")
                     .when(typed),
                 realParam({"x_from", "From x", "", "The lowest x of the formula's points."}, 0, {-10, 0}).when(typed),
                 realParam({"x_to", "To x", "", "The highest x of the formula's points."}, 1, {0.1, 10}).when(typed)},
                pool ? 150 : 20, 200, pool ? 0.1 : 0.3, frameOf(scene).y.span() / toyFrame.y.span());
}

PointSource pointSource(const Scene& scene) {
    if (const auto generator = ToyGenerator::of(scene)) {
        return [generator](std::size_t count) { return generator->generate(count); };
    }
    return [scene](std::size_t count) { return generateClasses(scene, count); };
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
    const std::string dataset = scene.valueOr("dataset", initialSet(shape));
    ParamSpecs specs{choiceParam({"dataset", "Data set", "", "Synthetic data, a bundled real set, or your own file."},
                                 initialSet(shape), datasetOptions(scene, shape))
                         .in(group::data)};
    if (shape == DataShape::Table || shape == DataShape::Picture) {
        return specs;
    }
    for (ParamSpec& spec : toyParameters(scene, shape, dataset)) {
        specs.push_back(std::move(spec).when(isToy(dataset)).structural().in(group::data));
    }
    if (shape != DataShape::Pool) {
        specs.push_back(seenParameter(scene.data ? static_cast<double>(scene.data->size()) : 0));
    }
    return specs;
}

std::shared_ptr<const Dataset> dataFor(const Scene& after, const Scene& before, DataShape shape) {
    if (shape == DataShape::None) {
        return nullptr;
    }
    const std::string& dataset = after.text("dataset");
    if (isToy(dataset)) {
        const auto count = static_cast<std::size_t>(std::min(after.number("points"), maxToyPoints));
        if (!before.data || differ(after, before, {"dataset", "formula", "x_from", "x_to"})) {
            return std::make_shared<Dataset>(pointSource(after)(count));
        }
        if (!differ(after, before, {"points", "data_noise_sd", "true_mean", "classes", "seed"})) {
            return before.data;
        }
        return std::make_shared<Dataset>(regenerated(*before.data, pointSource(before), pointSource(after), count));
    }
    if (before.data && !differ(after, before, {"dataset"})) {
        return before.data;
    }
    if (dataset == phantomData) {
        return std::make_shared<Dataset>(blankPlane({}));
    }
    const auto bundled = std::ranges::find(bundledSets(), dataset, &BundledSet::name);
    if (bundled == bundledSets().end()) {
        throw InputError("The dataset 'custom' needs a file: give one with --data.");
    }
    return std::make_shared<Dataset>(bundled->load(shape));
}

Frame frameOf(const Scene& scene) {
    return scene.data ? scene.data->frame : toyFrame;
}

bool isSynthetic(const Scene& scene) {
    return !scene.data || isToy(scene.text("dataset"));
}

bool hasToyScale(const Scene& scene) {
    return !scene.data || (isSynthetic(scene) && (scene.data->inputs.size() != 1 || scene.data->frame == toyFrame));
}

std::span<const double> seenPart(const Scene& scene, const Numbers& column) {
    return std::span(column).first(scene.integer("seen"));
}

bool showsUpdate(const Scene& scene, double count) {
    return scene.number("seen") > 0 && (scene.number("seen") < count || scene.flag("show_update"));
}

}  // namespace credence
