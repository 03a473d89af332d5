#include "core/kit/image_methods.h"

#include "core/kit/network_parameters.h"

namespace credence {

const Methods& imageMethods() {
    static const Methods methods{dropoutMethod(), dropConnectMethod(), ensembleMethod()};
    return methods;
}

ParamSpecs imageMethodParameters(const Scene& scene, bool weightDecay) {
    ParamSpecs specs = networkParameters(
        scene, imageMethods(),
        {param::hidden("24"), param::activation(Activation::Tanh), param::steps(1200), param::batchSize(64),
         param::dropRate(0.25), param::members(8), param::weightDecay(weightDecay)});
    for (ParamSpec& spec : specs) {
        spec.group =
            spec.name == param::dropRate.name || spec.name == param::members.name ? group::model : group::advanced;
    }
    return paramList(methodParameter(imageMethods(), ensembleMethod().name)
                         .explained("All three train; this one decides, and gives the results.")
                         .with(&ParamSpec::effect, Effect::View),
                     specs);
}

Index chosenImageMethod(const Scene& scene) {
    return &findMethod(imageMethods(), scene[param::method]) - imageMethods().data();
}

FittingGroup startImageMethods(const Scene& scene, const Inputs& typical, const Examples& examples) {
    return {imageMethods(), Units::ofInputs(typical), examples, modelSettings(scene), true};
}

}  // namespace credence
