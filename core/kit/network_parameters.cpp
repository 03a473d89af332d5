#include "core/kit/network_parameters.h"

#include "core/engine/data_parameters.h"
#include "core/kit/estimation.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/regression_parameters.h"
#include "core/kit/surfaces.h"

namespace credence {
namespace {

enum class Weighting { Equal, Validation };
enum class PriorScaling { FanIn, None };
enum class NoiseChoice { Fixed, Learned, InputDependent, Automatic };

const Param<Weighting> memberWeighting(
    {"weighting", "Weighting", "", "Members count equally, or by their likelihood on a held-out fifth of the rows."},
    Weighting::Equal, {.options = {{"equal", "Equal"}, {"validation", "By validation"}}, .group = group::model});
const Param<int> chainCount({"chains", "Chains", "", "How many independent chains run."}, 4,
                            {.slider = {1, 8}, .limits = {1, 64}, .group = group::model});
const Param<PriorScaling> priorScaling({"prior_scaling", "Scaling", "",
                                        "With fan-in, a weight's prior variance is divided by its layer's inputs."},
                                       PriorScaling::FanIn,
                                       {.options = {{"fan_in", "By fan-in"}, {"none", "None"}}, .group = group::prior});
const Param<NoiseChoice> noiseKind(
    {"noise", "Noise", "", "Whether the network's noise is given, learned, or learned as a function of x."},
    NoiseChoice::Fixed,
    {.options = {{"fixed", "Fixed"},
                 {"learned", "Learned"},
                 {"input_dependent", "Depends on x"},
                 {"automatic", "Automatic",
                  "Fixed, unless noise_sd is auto and the data show that the noise depends on x."}},
     .group = group::likelihood});
const Param<double> networkNoiseSd(
    {"noise_sd", "Noise level", "σ_y", "The noise that the model assumes; a learned noise has its prior centred here."},
    0.35, {.limits = param::singleScales, .scale = Scale::Log, .group = group::likelihood, .followsData = true});

std::vector<Index> parsedWidths(const std::string& text, const ParamSpec& layers) {
    constexpr std::size_t maxLayers = 32;
    if (asciiLower(text) == "none") {
        return {};
    }
    std::vector<Index> widths;
    for (const std::string& part : splitList(replaced(text, " ", ","))) {
        const double width = parseNumber(part).value_or(0);
        widths.push_back(width == std::floor(width) ? static_cast<Index>(std::clamp(width, 0.0, 1e9)) : 0);
    }
    if (widths.empty() || std::ranges::count(widths, 0) > 0) {
        throw InputError(layers.name + " must be none, or widths such as 16,16, not " + inQuotes(text) + ".");
    }
    if (widths.size() > maxLayers) {
        throw InputError("The limit of " + layers.name + " is " + counted(maxLayers, "layer") + ".",
                         ErrorCode::PastLimit);
    }
    return widths;
}

std::vector<Index> layerWidths(const Scene& scene, const Param<std::string>& layers) {
    return forSetting(layers.name, [&] { return parsedWidths(scene[layers], layers); });
}

Likelihood::Kind noiseOf(const Scene& scene) {
    if (!hasLink(scene) && scene[noiseKind] == NoiseChoice::Learned) {
        return Likelihood::Kind::LearnedNoise;
    }
    if (!hasLink(scene) && scene[noiseKind] == NoiseChoice::InputDependent) {
        return Likelihood::Kind::InputDependentNoise;
    }
    return Likelihood::Kind::FixedNoise;
}

// Tuning needs standardised data.
bool tunesPrior(const Scene& scene) {
    return isLeftToFit(scene, param::priorSd.name) && scene[param::standardize] &&
           scene[priorScaling] == PriorScaling::FanIn;
}
bool tunesNoise(const Scene& scene) {
    return isLeftToFit(scene, networkNoiseSd.name) && scene[param::standardize] && !hasLink(scene);
}

/// Where a curve's defaults for the user's own table differ from those for the built-in data.
Parameters tableDefaults(const Scene& scene) {
    if (!hasOwnTable(scene)) {
        return {};
    }
    // Laplace's cost grows with the square of the number of weights, so many inputs get fewer units.
    constexpr std::size_t affordableWeights = 800;
    const std::size_t width = std::clamp<std::size_t>(affordableWeights / (scene.data->inputs.size() + 2), 16, 50);
    return {param::hidden(std::to_string(width)), param::activation(Activation::Tanh), param::weightDecay(true),
            noiseKind(NoiseChoice::Automatic)};
}

}  // namespace

bool hasOwnTable(const Scene& scene) {
    return scene.data && scene[param::dataset] == customData;
}

ParamSpec adaptiveSamples(const Scene& scene, ParamSpec samples) {
    samples.estimable = true;
    samples.isEstimated = samplesUntilMixed(scene);
    samples.help += " With auto, the chains run until they have mixed, within a budget.";
    return samples;
}

bool samplesUntilMixed(const Scene& scene) {
    return isLeftToFit(scene, param::samples.name);
}

ParamSpec methodParameter(const Methods& methods, const std::string& initial) {
    const std::vector<Option> options =
        transformed(methods, [&](const Method& method) -> Option { return {method.name, method.label}; });
    return param::method.startingAt(initial).offering(options);
}

Param<bool> inclusionOf(const Method& method) {
    return {{"with_" + method.name, method.label, "", "Includes it in the comparison."},
            true,
            {.group = "Comparison", .effect = Effect::Structure}};
}

ParamSpecs networkParameters(const Scene& scene, const Methods& methods, const Parameters& defaults) {
    ParamSpecs specs;
    const auto addFor = [&](bool MethodTraits::* trait, const auto&... params) {
        (specs.push_back(params.when(anyOf(methods, trait))), ...);
    };
    addFor(&MethodTraits::drawsMasks, param::dropRate);
    addFor(&MethodTraits::hasMembers, param::members, param::adversarialSteps, param::weightDecay, memberWeighting);
    addFor(&MethodTraits::hasCurvature, param::linearised);
    addFor(&MethodTraits::samples, chainCount, param::samples);
    addFor(&MethodTraits::hasTemperature, param::temperature);
    addFor(&MethodTraits::isNetwork, param::hidden, param::activation, param::priorSd, priorScaling);
    addFor(&MethodTraits::descends, param::steps, param::learningRate, param::batchSize);
    if (scene.data && scene.data->size() > 256) {
        specs.back().initial = 128.0;
    }
    for (const auto& [name, value] : defaults) {
        findSpec(specs, name).initial = value;
    }
    return specs;
}

ParamSpecs pictureNetworkParameters(const Scene& scene, const Methods& methods, const Parameters& defaults) {
    ParamSpecs specs = networkParameters(scene, methods, defaults);
    for (const std::string& idle : {param::adversarialSteps.name, param::linearised.name}) {
        findSpec(specs, idle).applies = false;
    }
    specs.insert(std::ranges::find(specs, param::hidden.name, &ParamSpec::name), param::convolutions);
    return specs;
}

ParamSpecs curveNetworkParameters(const Scene& scene, const Methods& methods) {
    const double height = std::clamp(modelFrame(scene).y.span(), 1e-9, 1e9);
    ParamSpecs specs = networkParameters(scene, methods, {});
    specs.insert(std::ranges::find(specs, param::steps.name, &ParamSpec::name),
                 {noiseKind.when(anyOf(methods, &MethodTraits::isNetwork) && !hasLink(scene)),
                  asLikelihoodScale(scene, networkNoiseSd.over({height / 200, height / 2}))});
    findSpec(specs, noiseKind.name).options.back().offered = hasOwnTable(scene);
    if (!hasOwnTable(scene)) {
        return specs;
    }
    for (const auto& [name, value] : tableDefaults(scene)) {
        findSpec(specs, name).initial = value;
    }
    for (const auto& [name, tuned] :
         {std::pair{param::priorSd.name, tunesPrior(scene)}, {networkNoiseSd.name, tunesNoise(scene)}}) {
        ParamSpec& spec = findSpec(specs, name);
        spec.estimable = spec.followsData = true;
        spec.isEstimated = tuned;
    }
    return specs;
}

void settleNetwork(Scene& scene, const Scene& before, const Parameters& given) {
    const Parameters defaults = tableDefaults(scene);
    const Parameters formerDefaults = tableDefaults(before);
    if (defaults == formerDefaults) {
        return;
    }
    const ParamSpecs specs = findLab(scene.lab).parameters(scene);
    for (const ParamSpec& former : findLab(scene.lab).parameters(before)) {
        const std::string& name = former.name;
        const bool differs = defaults.contains(name) || formerDefaults.contains(name);
        if (differs && !given.contains(name) && (!before.has(name) || before.value(name) == former.initial)) {
            scene.parameters[name] = findSpec(specs, name).initial;
        }
    }
}

Parameters networkDefaultsForData(const Scene& scene) {
    if (hasToyScale(scene)) {
        return scene[param::standardize] ? Parameters{} : Parameters{networkNoiseSd(0.3)};
    }
    return withDispersion(scene, roughRbfParameters(scene));
}

ModelSettings modelSettings(const Scene& scene) {
    ModelSettings settings{.weightSd = scene[param::priorSd], .noiseSd = scene[networkNoiseSd]};
    settings.network = {.hidden = layerWidths(scene, param::hidden),
                        .activation = scene[param::activation],
                        .priorSd = scene[param::priorSd],
                        .fanIn = scene[priorScaling] == PriorScaling::FanIn,
                        .noise = noiseOf(scene),
                        .noiseSd = scene[networkNoiseSd],
                        .family = familyOf(scene)->isGaussian() ? nullptr : familyOf(scene)};
    settings.training = {.seed = scene[param::seed],
                         .steps = scene[param::steps],
                         .learningRate = scene[param::learningRate],
                         .batchSize = scene[param::batchSize],
                         .dropRate = scene[param::dropRate],
                         .members = scene[param::members],
                         .adversarial = scene[param::adversarialSteps] ? 0.01 : 0,
                         .membersDecay = scene[param::weightDecay],
                         .validationWeights = scene[memberWeighting] == Weighting::Validation,
                         .linearised = scene[param::linearised],
                         .chains = scene[chainCount],
                         .samples = scene[param::samples],
                         .samplesUntilMixed = samplesUntilMixed(scene),
                         .temperature = scene[param::temperature],
                         .tunesPrior = tunesPrior(scene),
                         .tunesNoise = tunesNoise(scene),
                         .choosesNoiseKind = scene[noiseKind] == NoiseChoice::Automatic};
    return settings;
}

ModelSettings pictureSettings(const Scene& scene, PictureShape shape, bool perPixel) {
    ModelSettings settings = modelSettings(scene);
    settings.network.convolutions = {shape, layerWidths(scene, param::convolutions), perPixel};
    const std::vector<Index>& filters = settings.network.convolutions.filters;
    refuseIf(filters.size() > 6 || std::ranges::any_of(filters, [](Index count) { return count > 128; }),
             "The limit of convolutions is 6 layers of 128 filters.", ErrorCode::PastLimit);
    // A pass is dear, so more steps serve better than more draws in each. The last layer is linear as it is.
    settings.training.drawsPerStep = 1;
    settings.training.linearised = false;
    return settings;
}

ModelSettings curveSettings(const Scene& scene, const Units& units) {
    ModelSettings settings = modelSettings(scene);
    const Inputs watched =
        !hasSeveralInputs(scene)
            ? Inputs(toVector(evenGrid(units.standardised(scene.data->frame.x), 12)))
            : units.standardised(scene.data->size() == 0
                                     ? probePlace(scene)
                                     : inputsOf(scene.data->select(sampleRows(scene.data->size(), 12))));
    settings.training.watchedInputs = watched.cast<float>();
    return settings;
}

}  // namespace credence
