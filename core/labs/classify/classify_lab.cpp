#include "classify_lab.h"

namespace credence::labs::classify {
namespace {

const Methods& offeredMethods() {
    static const Methods methods =
        concatenated({logisticMethod(), gpMethod()}, networkMethods(), {priorNetworkMethod()});
    return methods;
}

ParamSpecs parameters(const Scene& scene) {
    const Method& method = chosenMethod(scene);
    const bool standardised = scene.valueOr(param::standardize, !isSynthetic(scene));
    const Frame frame = scene.data ? scene.data->frame : Frame{{-5, 5}, {-5, 5}};
    ParamSpecs kernel = kernelParameters(scene, standardised ? Interval{-5, 5} : frame.x, 4);
    for (ParamSpec& spec : kernel) {
        spec.learnable = false;
        spec.applies = spec.applies && method.traits.hasKernel;
    }
    ParamSpecs network =
        networkParameters(scene, {method}, {param::hidden("16,16"), param::steps(1200), param::samples(100)});
    findSpec(network, param::priorSd.name).applies = !method.traits.hasKernel;
    const auto centred = [](const ParamSpec& probe, Interval range) {
        return probe.over(range).startingAt(roundToDigits(range.centre(), 6));
    };
    return paramList(dataParameters(scene), brushParameter(scene),
                     methodParameter(offeredMethods(), gpMethod().name)
                         .explained("The model, and how its posterior is approximated."),
                     kernel, network, centred(own::probeX, frame.x), centred(own::probeY, frame.y),
                     param::standardize.startingAt(!isSynthetic(scene)), param::seed);
}

void updateDependents(Scene& scene, const Scene& before, const Parameters& /*given*/) {
    carryKernelValues(scene, before);
}

void validate(const Scene& scene) {
    if (chosenMethod(scene).traits.hasKernel && kernelExpressionOf(scene).typed) {
        checkTypedKernel(scene, unitsOf(scene).standardised(inputsOf(*scene.data)));
    }
    checkFits({chosenMethod(scene)}, modelSettings(scene), {1.0 * scene[param::seen], 2, maxPlaneClasses});
}

std::vector<Action> actions(const Scene& scene) {
    return chosenMethod(scene).traits.hasKernel ? kernelActions(scene) : std::vector<Action>{};
}

Parameters perform(const Scene& scene, const std::string& action) {
    Parameters values = removeKernelTerm(scene, action);
    values.erase(param::locks.name);
    return values;
}

void migrate(Scene& scene, int format) {
    // Up to format 3, a table or a network's settings made the prior network the default. In format 1 it always was.
    const auto isGiven = [&](const ParamSpec& spec) { return !spec.applies && scene.has(spec.name); };
    const Scene defaults{.lab = scene.lab};
    if (format == 1 ||
        (format <= 3 && (!namesSyntheticData(scene) || std::ranges::any_of(parameters(defaults), isGiven)))) {
        scene.parameters.insert(param::method(priorNetworkMethod().name));
    }
}

}  // namespace

const Method& chosenMethod(const Scene& scene) {
    return findMethod(offeredMethods(), scene.valueOr(param::method, gpMethod().name));
}

Lab lab() {
    return {.name = "classify",
            .title = "Uncertainty in the plane",
            .section = "Uncertainty in use",
            .summary =
                "Aleatoric uncertainty lies where classes overlap, and epistemic uncertainty should lie far from all "
                "of them. Not every method agrees.",
            .hint =
                "Drag the ring from a class to an overlap, and then far away. Drag anywhere else on the large map to "
                "paint points.",
            .data = schema::plane,
            .timeline = {.noun = "steps", .pace = 200},
            .predicts = true,
            .results =
                concatenated({{"at", "The places, as pairs: --at, or a grid over the view."}},
                             forecastResultSpecs(", in sorted order, with a row for each place"),
                             {{"log_evidence", "For logistic, gp and laplace: Laplace's approximation of ln p(y | X)."},
                              {"classes", "Their names, in that order."}}),
            .panels = {panels::probability, panels::total.foldedAtFirst(), panels::aleatoric, panels::epistemic,
                       panels::softmax, panels::simplex.foldedAtFirst()},
            .migrate = migrate,
            .parameters = parameters,
            .start = start,
            .revising = {.updateDependents = updateDependents, .validate = validate},
            .interacting = {.actions = actions, .perform = perform}};
}

}  // namespace credence::labs::classify
