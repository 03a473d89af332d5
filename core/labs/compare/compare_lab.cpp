#include "compare_lab.h"

#include "arena.h"
#include "core/inference/linear_estimate.h"
#include "core/kit/table_prediction.h"
#include "many_worlds.h"

namespace credence::labs::compare {
namespace {

const Methods& offeredMethods() {
    static const Methods methods =
        concatenated({leastSquaresMethod(), linearMethod().labelled("Bayesian linear"), gpMethod().labelled("GP")},
                     networkMethods());
    return methods;
}

bool inWorlds(const Scene& scene) {
    return scene[own::view] == Comparison::Worlds;
}

/// Each view works only while it is the chosen one or has a panel shown.
class CompareRun final : public Run {
public:
    explicit CompareRun(const Scene& scene) : arena_(scene), worlds_(scene) {}

    Stage stage(const Scene& scene) const override {
        return arenaWaits(scene) || worldsWait(scene) ? Stage::Fitting : Stage::Done;
    }
    void step(const Scene& scene) override { arenaWaits(scene) ? arena_.fits.advance() : worlds_.advance(scene); }

    std::optional<TrainingProgress> training(const Scene& scene) const override {
        return arenaWaits(scene) || !wantsWorlds(scene) ? arena_.progress()
                                                        : TrainingProgress{worlds_.worldsDone(), scene[own::worlds]};
    }

    Report present(const Scene& scene) const override {
        Report report;
        addPanel(report, scene, panels::arena, [&] { return arena_.fitPanels(scene); });
        addPanel(report, scene, panels::scores, [&] { return arena_.scorePanel(); });
        addPanel(report, scene, panels::spread, [&] { return arena_.spreadPanel(scene); });
        report.panels.push_back(worlds_.coveragePanel(scene));
        report.panels.push_back(worlds_.examplePanel(scene));
        return report;
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        Results results = inWorlds(scene) ? Results{{"world_coverage", worlds_.coverage()}} : arena_.results();
        results.emplace_back("methods", namesOf(chosenMethods(scene)));
        return results;
    }

    std::vector<std::string> notices() const override {
        return concatenated(arena_.fits.notices(), arena_.contradictions(), worlds_.notices());
    }

private:
    static bool wantsWorlds(const Scene& scene) {
        return inWorlds(scene) || shows(scene, panels::worlds) || shows(scene, panels::example);
    }
    bool arenaWaits(const Scene& scene) const {
        return (!inWorlds(scene) || shows(scene, panels::arena) || shows(scene, panels::scores) ||
                shows(scene, panels::spread)) &&
               !arena_.fits.done();
    }
    bool worldsWait(const Scene& scene) const {
        return wantsWorlds(scene) && worlds_.worldsDone() < scene[own::worlds];
    }

    Arena arena_;
    ManyWorlds worlds_;
};

ParamSpecs parameters(const Scene& scene) {
    const Frame frame = modelFrame(scene);
    const Methods chosen = chosenMethods(scene);
    const auto anyClosedForm = [&](bool MethodTraits::* trait, bool wanted) {
        return std::ranges::any_of(
            chosen, [&](const Method& method) { return !method.traits.isNetwork && method.traits.*trait == wanted; });
    };
    const ParamSpecs inclusions = transformed(
        offeredMethods(), [](const Method& one) { return inclusionOf(one).startingAt(!one.traits.walksFromMode); });
    // The worlds are counted at the level, so it calls for a new fit.
    const ParamSpecs specs = paramList(
        trainingDataParameters(scene), own::view, own::truth.when(inWorlds(scene)), own::worlds.when(inWorlds(scene)),
        own::scoredIn.when(isSynthetic(scene)), inclusions, curveNetworkParameters(scene, chosen),
        own::size.when(anyClosedForm(&MethodTraits::hasKernel, false))
            .with(&ParamSpec::followsData, !isSynthetic(scene)),
        own::signalSd.over({frame.y.span() / 100, 2 * frame.y.span()})
            .when(anyClosedForm(&MethodTraits::hasPrior, true)),
        asLengthAlongInput(scene, param::lengthScale, scene.valueOr(param::standardize, true))
            .over({frame.x.span() / 100, frame.x.span()})
            .when(anyOf(chosen, &MethodTraits::hasKernel))
            .in(own::closedForms),
        estimationParameters(scene, !inWorlds(scene), false), param::showTruth.when(isSynthetic(scene)),
        param::showUpdate, param::level.with(&ParamSpec::effect, Effect::Fit), param::standardize, param::seed);
    std::vector<std::string> scales{own::signalSd.name, param::lengthScale.name, param::noiseSd.name};
    if (hasOwnTable(scene)) {
        scales.push_back(param::priorSd.name);
    }
    return withEstimable(specs, scene, scales, !inWorlds(scene));
}

Basis bumpsAcross(Interval frame, int size) {
    return {Basis::Kind::Gaussian, size, frame, 0.8 * frame.span() / std::max(size - 2, 2)};
}

/// By the evidence, among sizes that leave least squares several rows for each weight.
int sizeForData(const Scene& scene, const Dataset& data) {
    constexpr std::size_t leastRowsPerWeight = 3;
    const Units units = unitsOf(scene, data);
    const Dataset sample = data.select(sampleRows(data.size(), 1000));
    std::vector<LinearSpace> spaces;
    for (const int size : {4, 6, 10, 16, 30, 60}) {
        if (spaces.empty() || leastRowsPerWeight * size <= data.size()) {
            spaces.push_back(
                {bumpsAcross(units.standardised(scene.data->frame.x), size), units.inputs[0], units.target});
        }
    }
    return static_cast<int>(spaces[bestSpace(spaces, toVector(sample.x()), toVector(sample.y()))].basis.size);
}

Parameters defaultsForData(const Scene& scene) {
    if (hasToyScale(scene)) {
        return scene[param::standardize] ? Parameters{} : Parameters{param::noiseSd(0.3), param::lengthScale(0.2)};
    }
    const Dataset data = teachingData(scene);
    Parameters values = roughRbfParameters(scene, data);
    if (isAutomatic(scene)) {
        values.insert(own::size(sizeForData(scene, data)));
    }
    return values;
}

void updateDependents(Scene& scene, const Scene& before, const Parameters& given) {
    settleNetwork(scene, before, given);
    restartEstimates(scene, before);
}

void validate(const Scene& scene) {
    refuseIf(chosenMethods(scene).empty(), "At least one method must stay in the comparison.");
    checkFits(chosenMethods(scene), modelSettings(scene), {.rows = 1.0 * scene[param::seen]});
}

}  // namespace

std::vector<std::size_t> comparedRows(const Scene& scene, std::size_t count, bool heldOut) {
    const bool real = !generatorOf(scene);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < count; ++row) {
        if ((real && row % 5 == 4 && row < 5000) == heldOut) {
            rows.push_back(row);
        }
    }
    return rows;
}

Dataset teachingData(const Scene& scene) {
    return scene.data->select(comparedRows(scene, scene.data->size(), false));
}

std::optional<Interval> scoredGap(const Scene& scene) {
    if (scene[own::scoredIn] != ScoredIn::Gap || !generatorOf(scene)) {
        return std::nullopt;
    }
    Numbers x = scene.data->x();
    x.resize(scene[param::seen]);
    std::ranges::sort(x);
    Interval widest{0, 0};
    for (std::size_t i = 1; i < x.size(); ++i) {
        if (x[i] - x[i - 1] > widest.span()) {
            widest = {x[i - 1], x[i]};
        }
    }
    return widest.span() > 0 ? std::optional(widest.padded(-0.25)) : std::nullopt;
}

void addScoredGap(Panel& panel, const Scene& scene) {
    if (const auto gap = scoredGap(scene)) {
        for (const double end : {gap->low, gap->high}) {
            panel.add({"scored", "Scored part", Role::Guide, Rule{end, Stroke::Dotted}});
        }
    }
}

Methods chosenMethods(const Scene& scene) {
    return filtered(offeredMethods(), [&](const Method& method) { return scene[inclusionOf(method)]; });
}

ModelSettings comparisonSettings(const Scene& scene, const Units& units) {
    ModelSettings settings = curveSettings(scene, units);
    settings.basis = bumpsAcross(units.standardised(scene.data->frame.x), scene[own::size]);
    settings.estimated = {.signal = estimates(scene, own::signalSd.name),
                          .lengthScale = estimates(scene, param::lengthScale.name),
                          .noise = estimates(scene, param::noiseSd.name)};
    settings.weightSd = scene[own::signalSd];
    settings.kernel = Kernel(KernelExpression::parse("rbf"), {scene[own::signalSd], scene[param::lengthScale]});
    return settings;
}

namespace {

std::unique_ptr<Run> startFirstMethod(const Scene& scene) {
    const Method first = chosenMethods(scene).front();
    const Units units = unitsOf(scene);
    return predictionRunOf(
        units.start(first, {seenRows(scene), seenTargets(scene)}, comparisonSettings(scene, units)),
        fmt::format("These are the predictions of {}, the first method that is switched on.", first.label));
}

}  // namespace

Lab lab() {
    const auto inArena = [](const Scene& scene) { return !inWorlds(scene); };
    return {
        .name = "compare",
        .title = "The methods side by side",
        .section = "Bayesian deep learning",
        .summary = "On the data they mostly agree. Their uncertainty differs in a gap and beyond the ends of the data.",
        .hint = "Edit the points in any panel. Choose the gap data set to tell the methods apart.",
        .data = schema::curve,
        .timeline = {.noun = "rounds", .pace = 200},
        .results =
            {{"test_log_likelihood",
              "In the arena: the mean over test points, for each chosen method in the order of the with_ "
              "parameters."},
             {"coverage", "In the arena: the share of test points inside the 95% band for y."},
             {"distance_from_hmc",
              "In the arena: the root mean square difference from HMC in the mean and standard deviation of f; empty "
              "without HMC."},
             {"test_spread", "In the arena: the mean over test points of the standard deviation of f."},
             {"world_coverage", "In many simulated data sets: how often the band for f holds the truth."},
             {"methods", "The name of the method behind each entry of those lists."}},
        .panels = {panels::arena.shownWhen(inArena), panels::scores.shownWhen(inArena).foldedAtFirst(),
                   panels::spread.hiddenAtFirst(), panels::worlds.shownWhen(inWorlds),
                   panels::example.shownWhen(inWorlds)},
        .migrate = keepScalesAsSet,
        .parameters = parameters,
        .start = starts<CompareRun>,
        .revising = {.defaultsForData = defaultsForData, .updateDependents = updateDependents, .validate = validate},
        .predicting = {.start = startFirstMethod}};
}

}  // namespace credence::labs::compare
