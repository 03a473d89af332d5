#include "core/labs/network/network_parameters.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {
namespace {

constexpr auto networkGroup = "Network";
constexpr auto trainingGroup = "Training";
constexpr std::size_t maxLayers = 32;

/// Networks compute in single precision, which holds less than the other labs' doubles.
ParamSpec singleScale(ParamNames names, double initial, Interval slider) {
    return scaleParam(std::move(names), initial, slider).within(1e-12, 1e12);
}

Likelihood likelihoodOf(const Scene& scene) {
    using Kind = Likelihood::Kind;
    const std::string& noise = scene.text("noise");
    return {.kind = noise == "fixed"     ? Kind::FixedNoise
                    : noise == "learned" ? Kind::LearnedNoise
                                         : Kind::InputDependentNoise,
            .noiseSd = scene.number("noise_sd")};
}

Architecture architectureOf(const Scene& scene) {
    return likelihoodOf(scene).architecture(1, hiddenWidths(scene), activationOf(scene));
}

ParamSpecs methodParameters(const std::set<std::string>& methods, const NetworkDefaults& defaults) {
    const bool ensemble = methods.contains("ensemble");
    const bool sampler = methods.contains("hmc");
    ParamSpecs specs{
        realParam({"drop_rate", "Drop rate", "p", "The chance of dropping a unit, or a weight."}, defaults.dropRate,
                  {0, 0.6})
            .within(0, 0.95)
            .when(methods.contains("dropout") || methods.contains("dropconnect")),
        integerParam({"members", "Members", "", "How many networks the ensemble has."}, defaults.members, {1, 15})
            .within(1, 100)
            .when(ensemble),
        flagParam({"adversarial", "Adversarial steps", "",
                   "Also trains on inputs moved by 0.01 of their range in the worst direction."},
                  false)
            .when(ensemble),
        flagParam({"weight_decay", "Weight decay", "",
                   "Puts the prior in each member's loss. The original method has none; with it, small networks all "
                   "find the same fit."},
                  defaults.weightDecay)
            .when(ensemble),
        choiceParam({"weighting", "Weighting", "",
                     "Members count equally, or by their likelihood on a held-out fifth of the rows."},
                    "equal", {{"equal", "Equal"}, {"validation", "By validation"}})
            .when(ensemble),
        flagParam({"linearised", "Linearised", "",
                   "Predicts with the network's tangent at the MAP. Without it, draws run through the network itself, "
                   "and go wild."},
                  true)
            .when(methods.contains("laplace")),
        integerParam({"chains", "Chains", "", "How many independent chains run."}, 4, {1, 8})
            .within(1, 64)
            .when(sampler),
        integerParam({"samples", "Draws a chain", "", "Kept after a warm-up of half as many, and at most 500."},
                     defaults.samples, {20, 2000})
            .within(10, 100'000)
            .when(sampler),
    };
    for (ParamSpec& spec : specs) {
        spec.group = group::model;
    }
    return specs;
}

}  // namespace

std::vector<Index> hiddenWidths(const Scene& scene) {
    const std::string& text = scene.text("hidden");
    if (asciiLower(text) == "none") {
        return {};
    }
    std::vector<Index> widths;
    for (const std::string& part : splitList(replaced(text, " ", ","))) {
        const double width = parseNumber(part).value_or(0);
        widths.push_back(width == std::floor(width) ? static_cast<Index>(std::clamp(width, 0.0, 1e9)) : 0);
    }
    if (widths.empty() || std::ranges::count(widths, 0) > 0) {
        throw InputError("hidden must be none, or widths such as 16,16, not " + inQuotes(text) + ".");
    }
    if (widths.size() > maxLayers) {
        throw InputError("The limit of hidden is " + counted(maxLayers, "layer") + ".");
    }
    return widths;
}

std::vector<Option> networkMethodOptions() {
    std::vector<Option> options;
    for (const NetworkMethodKind& kind : networkMethods()) {
        options.push_back({kind.name, kind.label});
    }
    return options;
}

VectorF priorSdsOf(const Scene& scene, const Architecture& architecture) {
    return NetworkProblem::priorSds(architecture, scene.number("prior_sd"), scene.text("prior_scaling") == "fan_in");
}

std::vector<Option> activationOptions() {
    return {{"tanh", "tanh"}, {"relu", "ReLU"}, {"erf", "erf"}};
}

Activation activationOf(const Scene& scene) {
    const std::string& name = scene.text("activation");
    return name == "tanh" ? Activation::Tanh : name == "relu" ? Activation::Relu : Activation::Erf;
}

ParamSpecs networkParameters(const Scene& scene, const std::set<std::string>& methods,
                             const NetworkDefaults& defaults) {
    const bool any = !methods.empty();
    const bool trains = methods.size() > methods.count("hmc");
    const bool manyRows = scene.data && scene.data->size() > 256;
    ParamSpecs specs = methodParameters(methods, defaults);
    append(
        specs,
        {
            textParam({"hidden", "Hidden layers", "", "Their widths, such as 16,16; or none, for a straight line."},
                      defaults.hidden)
                .when(any)
                .in(networkGroup),
            choiceParam({"activation", "Activation", "φ", "Each hidden unit's function."}, defaults.activation,
                        activationOptions())
                .when(any)
                .in(networkGroup),
            singleScale({"prior_sd", "Weight spread", "σ_w", "The prior standard deviation of weights and biases."},
                        2.5, {0.1, 20})
                .when(any)
                .in(group::prior),
            choiceParam({"prior_scaling", "Scaling", "",
                         "With fan-in, a weight's prior variance is divided by its layer's inputs."},
                        "fan_in", {{"fan_in", "By fan-in"}, {"none", "None"}})
                .when(any)
                .in(group::prior),
            integerParam({"steps", "Steps", "", "How many steps of Adam."}, defaults.steps, {100, 10'000})
                .within(1, 1e7)
                .when(trains)
                .in(trainingGroup),
            scaleParam({"learning_rate", "Learning rate", "η", "Adam's first step size; it falls to 0 along a cosine."},
                       0.02, {1e-4, 1})
                .within(1e-9, 1e6)
                .when(trains)
                .in(trainingGroup),
            integerParam({"batch_size", "Batch size", "",
                          "Rows in each step; 0 for all. The prior's weight does not depend on it."},
                         manyRows && defaults.batchSize == 0 ? 128 : defaults.batchSize, {0, 128})
                .within(0, maxRows)
                .adaptive()
                .when(trains)
                .in(trainingGroup),
        });
    return specs;
}

ParamSpecs networkParameters(const Scene& scene, const std::set<std::string>& methods) {
    const double height = std::clamp(modelFrame(scene, scene.valueOr("standardize", true)).y.span(), 1e-9, 1e9);
    ParamSpecs specs = networkParameters(scene, methods, {});
    specs.insert(
        std::ranges::find(specs, "steps", &ParamSpec::name),
        {choiceParam(
             {"noise", "Noise", "", "Whether the network's noise is given, learned, or learned as a function of x."},
             "fixed", {{"fixed", "Fixed"}, {"learned", "Learned"}, {"input_dependent", "Depends on x"}})
             .when(!methods.empty())
             .in(group::likelihood),
         singleScale({"noise_sd", "Noise level", "σ_y",
                      "The noise that the model assumes; a learned noise has its prior centred here."},
                     0.35, {height / 200, height / 2})
             .adaptive()
             .in(group::likelihood)});
    return specs;
}

Parameters adaptNetwork(const Scene& scene) {
    if (hasToyScale(scene)) {
        return scene.flag("standardize") ? Parameters{} : Parameters{{"noise_sd", 0.3}};
    }
    return roughRbfParameters(scene);
}

void checkNetwork(const Scene& scene, const std::set<std::string>& methods) {
    checkNetwork(scene, methods, likelihoodOf(scene), 1);
}

void checkNetwork(const Scene& scene, const std::set<std::string>& methods, const Likelihood& likelihood,
                  Index inputs) {
    const Architecture architecture = likelihood.architecture(inputs, hiddenWidths(scene), activationOf(scene));
    for (const std::string& method : methods) {
        findNetworkMethod(method).check(architecture, trainingSettings(scene));
    }
}

NetworkProblem networkProblem(const Scene& scene, const Units& units, const Vector& x, const Vector& y) {
    const Architecture architecture = architectureOf(scene);
    const auto scaled = [](const Vector& values, Scaling scaling) -> MatrixF {
        return ((values.array() - scaling.shift) / scaling.scale).cast<float>();
    };
    NetworkProblem problem{architecture, likelihoodOf(scene), priorSdsOf(scene, architecture), scaled(x, units.input),
                           scaled(y, units.target)};
    if (!std::isfinite(problem.x.squaredNorm() + problem.y.squaredNorm())) {
        throw NumericalError("The data are too large for a network: turn standardize on.");
    }
    return problem;
}

TrainingSettings trainingSettings(const Scene& scene) {
    return {.seed = scene.seed(),
            .steps = scene.integer("steps"),
            .learningRate = scene.number("learning_rate"),
            .batchSize = scene.integer("batch_size"),
            .dropRate = scene.number("drop_rate"),
            .members = scene.integer("members"),
            .adversarial = scene.flag("adversarial") ? 0.01 : 0,
            .membersDecay = scene.flag("weight_decay"),
            .validationWeights = scene.text("weighting") == "validation",
            .linearised = scene.flag("linearised"),
            .chains = scene.integer("chains"),
            .samples = scene.integer("samples")};
}

}  // namespace credence
