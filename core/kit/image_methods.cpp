#include "core/kit/image_methods.h"

#include "core/engine/data_parameters.h"
#include "core/engine/lab.h"
#include "core/kit/network_parameters.h"

namespace credence {

const Methods& imageMethods() {
    static const Methods methods = filtered(
        networkMethods(), [](const Method& method) { return method.traits.drawsMasks || method.traits.hasMembers; });
    return methods;
}

ParamSpecs imageMethodParameters(const Scene& scene, Parameters onPixels, Parameters onMeasurements) {
    const bool pixels = learnsFromPixels(scene);
    onMeasurements.insert({param::hidden("24"), param::activation(Activation::Tanh), param::steps(1200),
                           param::batchSize(64), param::dropRate(0.25), param::members(8)});
    onPixels.insert({param::members(4), param::priorSd(10)});
    ParamSpecs specs =
        pixels ? pictureNetworkParameters(scene, imageMethods(), onPixels)
               : paramList(networkParameters(scene, imageMethods(), onMeasurements), param::convolutions.when(false));
    for (ParamSpec& spec : specs) {
        spec.group =
            spec.name == param::dropRate.name || spec.name == param::members.name ? group::model : group::advanced;
    }
    return paramList(param::features,
                     methodParameter(imageMethods(), ensembleMethod().name)
                         .explained("All three train; this one decides, and gives the results.")
                         .with(&ParamSpec::effect, Effect::View),
                     specs);
}

void keepHandmadeFeatures(Scene& scene, int format) {
    if (format <= 2 && !(scene.has(param::dataset) && scene.value(param::dataset.name) == Value("brain"))) {
        scene.parameters.insert(param::features(ImageFeatures::Handmade));
    }
}

void followFeatures(Scene& scene, const Scene& before, const Parameters& given) {
    if (before.has(param::features) && before[param::features] == scene[param::features]) {
        return;
    }
    Scene other = scene;
    other.set(param::features(learnsFromPixels(scene) ? ImageFeatures::Handmade : ImageFeatures::Learned));
    const ParamSpecs others = findLab(scene.lab).parameters(other);
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (!given.contains(spec.name) && spec.initial != findSpec(others, spec.name).initial) {
            scene.parameters[spec.name] = spec.initial;
        }
    }
}

Index chosenImageMethod(const Scene& scene) {
    return &findMethod(imageMethods(), scene[param::method]) - imageMethods().data();
}

FittingGroup startImageMethods(const Scene& scene, const Inputs& typical, const Examples& examples) {
    return {imageMethods(), Units::ofInputs(typical), examples, modelSettings(scene), true};
}

FittingGroup startImageMethods(const Scene& scene, const std::shared_ptr<const PictureSet>& pictures) {
    return {
        imageMethods(), {}, Examples::of(pictures), pictureSettings(scene, pictures->shape, pictures->hasMasks), true};
}

}  // namespace credence
