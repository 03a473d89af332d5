#include "core/engine/data_parameters.h"

#include "core/data/data_source.h"
#include "core/data/pictures/picture_sets.h"
#include "core/data/toy_classes.h"
#include "core/engine/lab.h"

namespace credence {
namespace {

bool isToy(const std::string& dataset) {
    const DataSource* source = findDataSource(dataset);
    return source != nullptr && source->generate;
}

DataRecipe recipeOf(const Scene& scene) {
    return {.dataset = scene[param::dataset],
            .seed = scene[param::seed],
            .noiseSd = scene[param::dataNoiseSd],
            .trueMean = scene[param::trueMean],
            .classes = scene[param::classes],
            .formula = scene[param::formula],
            .domain = {scene[param::xFrom], scene[param::xTo]}};
}

ParamSpec datasetParameter(const Scene& scene, const DataSchema& schema) {
    std::vector<Option> options;
    for (const DataSource& source : dataSources()) {
        if (source.suits(schema) && (hasPictures(source.name) || scene[param::dataset] == source.name)) {
            options.push_back({source.name, source.label, source.note});
        }
    }
    const bool custom = scene.data && scene[param::dataset] == customData;
    options.push_back({.name = customData,
                       .label = schema.takesTables() ? "Your data" : "Your images",
                       .help = custom ? scene.data->source : "",
                       .offered = false});
    return param::dataset.startingAt(options.front().name).offering(options);
}

ParamSpecs toyParameters(const Scene& scene, const DataSchema& schema, const std::string& dataset) {
    if (schema.inputs == 0U) {
        return {param::trueMean, param::points.startingAt(3.0).over({0, 50}),
                param::dataNoiseSd.startingAt(1.5).over({0, 3})};
    }
    if (schema.target == DataSchema::Target::Class) {
        const ToyClasses* set = findToyClasses(dataset);
        return {param::classes.when(set != nullptr && set->takesCount), param::points.startingAt(120.0).over({0, 300}),
                param::dataNoiseSd};
    }
    const auto set = std::ranges::find(toySets(), dataset, &ToySet::name);
    const bool typed = set != toySets().end() && set->isTyped();
    return {param::formula.when(typed), param::xFrom.when(typed), param::xTo.when(typed), param::points,
            param::dataNoiseSd.over({0, frameOf(scene).y.span() / toyFrame.y.span()})
                .when(set == toySets().end() || set->observe == nullptr)};
}

}  // namespace

ParamSpec seenParameter(double count) {
    return param::seen.startingAt(count).upTo(count);
}

ParamSpecs dataParameters(const Scene& scene) {
    const DataSchema& schema = findLab(scene.lab).schema();
    ParamSpecs specs{datasetParameter(scene, schema)};
    const std::string first = specs.front().options.front().name;
    if (!isToy(first)) {
        return specs;
    }
    const std::string dataset = scene.valueOr(param::dataset, first);
    for (ParamSpec& spec : toyParameters(scene, schema, dataset)) {
        spec.effect = Effect::Structure;
        spec.group = group::data;
        specs.push_back(spec.when(isToy(dataset)));
    }
    if (schema.inputs) {
        specs.push_back(seenParameter(scene.data ? static_cast<double>(scene.data->size()) : 0));
    }
    return specs;
}

std::shared_ptr<const Dataset> dataFor(const Scene& after, const Scene& before) {
    const std::optional<DataSchema>& schema = findLab(after.lab).data;
    if (!schema) {
        return nullptr;
    }
    const DataRecipe now = recipeOf(after);
    const DataRecipe old = recipeOf(before);
    const DataSource* source = findDataSource(now.dataset);
    const bool sameSet = before.data && now.dataset == old.dataset;
    if (!isToy(now.dataset)) {
        if (!sameSet && source == nullptr) {
            throw InputError("The dataset 'custom' needs a file: give one with --data.");
        }
        return sameSet ? before.data : std::make_shared<Dataset>(source->load(*schema));
    }
    const auto count = static_cast<std::size_t>(param::points.limits.clamp(after[param::points]));
    if (!sameSet || now.formula != old.formula || now.domain != old.domain) {
        return std::make_shared<Dataset>(source->generate(now)(count));
    }
    if (now == old && after[param::points] == before[param::points]) {
        return before.data;
    }
    return std::make_shared<Dataset>(regenerated(*before.data, source->generate(old), source->generate(now), count));
}

std::optional<ToyGenerator> generatorOf(const Scene& scene) {
    return ToyGenerator::of(recipeOf(scene));
}

Frame frameOf(const Scene& scene) {
    return scene.data ? scene.data->frame : toyFrame;
}

bool isSynthetic(const Scene& scene) {
    return !scene.data || isToy(scene[param::dataset]);
}

bool namesSyntheticData(const Scene& scene) {
    return scene.has(param::dataset) ? isToy(asciiLower(valueText(scene.value(param::dataset.name)))) : !scene.data;
}

bool hasToyScale(const Scene& scene) {
    return !scene.data || (isSynthetic(scene) && ((scene.data->inputs.size() != 1 && !scene.data->frame.second) ||
                                                  scene.data->frame == toyFrame));
}

std::span<const double> seenPart(const Scene& scene, const Numbers& column) {
    return std::span(column).first(scene[param::seen]);
}

}  // namespace credence
