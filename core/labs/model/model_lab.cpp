#include "model_lab.h"

#include "core/data/design/model_formula.h"
#include "core/kit/assessment.h"
#include "core/kit/estimation.h"
#include "core/kit/typed_parameters.h"

namespace credence::labs::model {
namespace {

/// A field that completes the model's names and the table's.
ParamSpec fieldFor(const ParamSpec& param, const Scene& scene, const BoundModel* bound) {
    ParamSpec spec = asTypedField(param, {});
    std::vector<std::string> names;
    for (std::size_t i = 0; scene.data && i <= scene.data->inputs.size(); ++i) {
        names.push_back(spelledInFormula(scene.data->column(i).name));
    }
    for (const Statement& statement : bound != nullptr ? bound->model->notation->written : std::vector<Statement>{}) {
        for (const std::string& name : statement.names) {
            appendOnce(names, spelledInFormula(name));
        }
    }
    spec.isProgram = param.name == own::model.name;
    const std::vector<std::string> words =
        spec.isProgram ? transformed(writtenDistributionNames(), [](const std::string& name) { return name + "("; })
                       : std::vector<std::string>{"action"};
    spec.completions = concatenated(names, words, spec.completions);
    return spec;
}

ParamSpec inferenceParameter(Index dimension) {
    ParamSpec spec = own::inference.startingAt(
        own::inference(dimension < PosteriorGrid::mostParameters ? WrittenInference::Grid : WrittenInference::Hmc)
            .second);
    spec.options.front().offered = dimension <= PosteriorGrid::mostParameters;
    spec.effect = Effect::Fit;
    return spec;
}

Index dimensionOf(const Scene& scene) {
    const auto bound = boundModelIfAny(scene);
    return bound ? bound->model->dimension : PosteriorGrid::mostParameters;
}

/// A menu lists that parameter once, under its own label.
std::vector<Option> withFirstSingleAsDefault(std::vector<Option> choices) {
    const auto first = std::ranges::find_if(choices.begin() + 1, choices.end(),
                                            [](const Option& each) { return !each.name.ends_with(']'); });
    if (first != choices.end()) {
        choices.front().label = first->label;
        first->offered = false;
    }
    return choices;
}

ParamSpecs parameters(const Scene& scene) {
    constexpr std::size_t mostChoices = 40;
    const auto bound = boundModelIfAny(scene);
    std::vector<Option> choices{{"automatic", "Automatic"}};
    for (const Reported& each : bound ? reportedOf(*bound->model) : std::vector<Reported>{}) {
        const bool isSingle = bound->model->nodes[each.node].plate == WrittenModel::singlePlate;
        if ((isSingle || choices.size() < mostChoices) &&
            std::ranges::count(choices, asciiLower(each.name), &Option::name) == 0) {
            choices.push_back({asciiLower(each.name), each.name});
        }
    }
    const ParamSpec inference = inferenceParameter(dimensionOf(scene));
    ParamSpec samples =
        adaptiveSamples(scene, param::samples.startingAt(1000.0)
                                   .in(group::advanced)
                                   .explained("How many each of the four chains keeps, after its warm-up."));
    samples.limits.low = samples.slider.low = 10;
    const bool observes = bound && Response::of(*bound->model);
    const auto endOfActions = [&](const ParamSpec& end) {
        return end.when(!scene[own::loss].empty())
            .with(&ParamSpec::estimable, true)
            .with(&ParamSpec::isEstimated, isLeftToFit(scene, end.name));
    };
    return paramList(
        dataParameters(scene), seenParameter(scene.data ? static_cast<double>(scene.data->size()) : 0),
        fieldFor(own::model, scene, bound.get()).startingAt(usualModel(scene)), numberSliders(scene), own::typedNumbers,
        inference,
        samples.when(own::inference.read(scene.has(inference) ? scene.value(inference.name) : inference.initial) ==
                     WrittenInference::Hmc),
        fieldFor(own::loss, scene, bound.get()), endOfActions(own::actionFrom), endOfActions(own::actionTo),
        own::simulation.when(observes), own::shown.offering(withFirstSingleAsDefault(choices)),
        own::partner.offering(choices).when(choices.size() > 3), param::level, param::estimated, param::seed);
}

/// Another example brings its own model. The user's table keeps the present one if it can, and an edit of a row that
/// spoils the model is refused.
bool needsAnotherModel(const Scene& scene, const Scene& before) {
    const auto heading = [](const Dataset& data) {
        return concatenated(namesOf(data.inputs), {data.target.name, data.source});
    };
    if (scene[param::dataset] != customData || !before.data) {
        return !before.data || scene[param::dataset] != before[param::dataset];
    }
    const auto bound = heading(*scene.data) == heading(*before.data) ? nullptr : boundModelIfAny(scene);
    return heading(*scene.data) != heading(*before.data) && (!bound || bound->columns.empty());
}

void updateDependents(Scene& scene, const Scene& before, const Parameters& given) {
    if (scene[own::model].empty() || (!given.contains(own::model.name) && needsAnotherModel(scene, before))) {
        scene.set(own::model(usualModel(scene)));
        scene.set(own::loss(usualLoss(scene)));
    }
    matchSlidersAndText(scene, before, given);
    // The method follows the number of parameters, unless the user chose it and it can still be used.
    const Index dimension = dimensionOf(scene);
    const bool wasUsual = before.has(own::inference) &&
                          before.value(own::inference.name) == inferenceParameter(dimensionOf(before)).initial;
    if (wasUsual || (scene[own::inference] == WrittenInference::Grid && dimension > PosteriorGrid::mostParameters)) {
        scene.parameters.erase(own::inference.name);
    }
}

void validate(const Scene& scene) {
    const WrittenModel& model = *boundModelOf(scene)->model;
    forSetting(own::model.name, [&] { return validStarts(model, 1); });
    const auto refuseAbove = [&](WrittenInference method, Index most) {
        refuseIf(scene[own::inference] == method && model.dimension > most,
                 fmt::format("Inference by {} takes at most {}, and this model has {}. Use hmc.",
                             valueText(scene.value(own::inference.name)), counted(most, "parameter"), model.dimension),
                 ErrorCode::PastLimit);
    };
    refuseAbove(WrittenInference::Grid, PosteriorGrid::mostParameters);
    refuseAbove(WrittenInference::Laplace, WrittenModes::mostCorrelated);
    refuseIf(scene[own::inference] == WrittenInference::Laplace &&
                 std::ranges::any_of(model.notation->expanded, &Statement::isHidden),
             "Laplace's approximation misplaces the correlations of multi_normal. Use inference hmc or vi.");
    refuseIf(4.0 * static_cast<double>(model.sampleSize) * std::max(1000, scene[param::samples]) >
                 RemediedChains::mostDrawnValues,
             "The limit is 25,000,000 sampled values in four chains. Lower samples, or use fewer parameters.",
             ErrorCode::PastLimit);
    forSetting(own::loss.name, [&] { checkLoss(scene); });
}

std::vector<Action> actions(const Scene& scene) {
    const auto bound = boundModelIfAny(scene);
    std::vector<Action> all;
    if (bound && Response::of(*bound->model)) {
        all.push_back(
            {"simulate", "Simulate data",
             "Samples the parameters and a table from the prior, to see whether the fit recovers them. Your data "
             "are kept.",
             own::simulation.group});
    }
    if (scene[own::simulation] > 0) {
        all.push_back({"observe", "Back to the data", "Fits the observed table again.", own::simulation.group});
    }
    return all;
}

Parameters perform(const Scene& scene, const std::string& action) {
    return {own::simulation(action == "simulate" ? scene[own::simulation] + 1 : 0)};
}

bool hasFit(const Scene& scene) {
    const auto bound = boundModelIfAny(scene);
    const std::optional<Response> response = bound ? Response::of(*bound->model) : std::nullopt;
    return response && (!response->predictors.empty() || !response->plates.empty());
}

bool hasOneSample(const Scene& scene) {
    const auto bound = boundModelIfAny(scene);
    return bound && Response::of(*bound->model) && !hasFit(scene) && scene[own::loss].empty();
}

bool hasLoss(const Scene& scene) {
    return !scene[own::loss].empty();
}

}  // namespace

Lab lab() {
    return {
        .name = "model",
        .title = "Your own model",
        .section = "Regression",
        .summary = "Write a model as statements. Each of its numbers gets a slider, and the posterior follows.",
        .hint = "Choose an example under Data set, or open your own table. Then edit the model, or drag a number.",
        .data = schema::columns,
        .timeline = {.parameter = param::seen.name, .noun = "rows"},
        .results = concatenated(
            std::vector<ResultSpec>{
                {"names", "The parameters, and then the derived values that do not depend on the row."},
                {"posterior_mean", "Their posterior means."},
                {"posterior_sd", "Their posterior standard deviations."},
                {"posterior_low", "The lower ends of their central intervals, of probability level."},
                {"posterior_high", "The upper ends."},
                {"rows", "How many rows are observed."},
                {"best_action", "With a loss: the action of the least expected loss."},
                {"expected_loss", "That loss."},
                {"log_evidence", "For grid and laplace: the logarithm of the observations' marginal density."},
                {"elbo", "For vi: an estimate of its lower bound on that."}},
            assessmentResultSpecs()),
        .panels = {panels::fit.shownWhen(hasFit), panels::parameter,
                   panels::loss.offeredWhen(hasLoss).shownWhen(hasLoss), panels::priorCheck.hiddenAtFirst(),
                   panels::posteriorCheck.shownWhen(hasOneSample), panels::pairs.hiddenAtFirst(),
                   panels::traces.hiddenAtFirst(), panels::graph, panels::equations, panels::summary.foldedAtFirst()},
        .showsMaths = true,
        .parameters = parameters,
        .start = start,
        .revising = {.updateDependents = updateDependents, .validate = validate},
        .interacting = {.actions = actions, .perform = perform, .rowAt = rowAt},
        .predicting = {.start = startPredicting, .inputs = rowInputs},
        .outputs = outputs()};
}

}  // namespace credence::labs::model
