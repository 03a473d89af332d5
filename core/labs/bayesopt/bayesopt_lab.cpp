#include "bayesopt_lab.h"

#include "core/base/parallel.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/surfaces.h"

namespace credence::labs::bayesopt {
namespace {

constexpr auto firstSet = "forrester";
constexpr std::size_t mostMeasurements = 3000;

double optimumOf(const Scene& scene) {
    const ToyGenerator hidden = *generatorOf(scene);
    return hidden.truthAt(SearchSpace(scene).highest([&](const Inputs& places) {
        return toVector(transformed(toRows(places), [&](const Numbers& place) {
            return std::fmax(signOf(scene) * hidden.truthAt(place), -largestValue);
        }));
    }));
}

/// Settings that vary the first input and keep the others at their next values, one after another.
Numbers alongFirstInput(const Advice& advice) {
    Numbers places;
    Numbers place = advice.next;
    for (const double value : advice.space.inputs.front().grid(321)) {
        place.front() = value;
        append(places, place);
    }
    return places;
}

/// Whether the name says that less of the target is better.
bool namesALoss(const std::string& name) {
    static const std::set<std::string> losses{"loss",    "losses",  "error",    "errors",  "err",        "rmse", "mse",
                                              "mae",     "mape",    "nll",      "logloss", "perplexity", "cost", "time",
                                              "runtime", "latency", "duration", "regret",  "defects",    "waste"};
    static const std::set<std::string> reversals{"neg", "negative", "survival", "life", "failure"};
    std::string spaced = asciiLower(name);
    std::ranges::replace_if(spaced, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    const std::vector<std::string> words = splitList(spaced, ' ');
    const auto hasOneOf = [&](const std::set<std::string>& listed) {
        return std::ranges::any_of(words, [&](const std::string& word) { return listed.contains(word); });
    };
    return hasOneOf(losses) && !hasOneOf(reversals);
}

/// The scene as the GP sees it. One with more rows than the limit is about to be refused.
Scene modelScene(const Scene& scene) {
    return isSynthetic(scene) || scene.data->size() > mostMeasurements ? scene : SearchSpace(scene).encoded(scene);
}

class SearchRun final : public Run {
public:
    explicit SearchRun(const Scene& scene) : optimum_(isSynthetic(scene) ? optimumOf(scene) : 0) {
        if (!isSynthetic(scene)) {
            tableAdvice_.emplace(scene, firstPoints(scene), 0);
            cautions_ = scene[param::dataset] == customData ? tableAdvice_->cautions() : cautions_;
        }
    }

    Stage stage(const Scene& scene) const override {
        return !tableAdvice_ && shows(scene, panels::regret) && std::ssize(guided_) < scene[own::repeats]
                   ? Stage::Filling
                   : Stage::Done;
    }

    void step(const Scene& scene) override {
        std::vector<Numbers> guided(std::min<Index>(2, scene[own::repeats] - std::ssize(guided_)));
        std::vector<Numbers> random(guided.size());
        parallelFor(std::ssize(guided), [&](Index i) {
            Game game(scene, static_cast<int>(std::ssize(guided_) + i + 1));
            random[i] = game.randomRegrets(scene[own::budget], optimum_);
            guided[i] = game.regrets(scene[own::budget], optimum_);
        });
        append(guided_, std::move(guided));
        append(random_, std::move(random));
    }

    Report present(const Scene& scene) const override {
        const Advice& advice = adviceFor(scene);
        Report report;
        addFitPanels(report, scene, advice);
        addPanel(report, scene, panels::acquisition, [&] { return acquisitionPanel(scene, advice); });
        addPanel(report, scene, panels::regret, [&] {
            return tableAdvice_ ? bestSoFarPanel(scene) : regretPanel(scene, regrets(scene), guided_, random_);
        });
        if (!advice.bestPlace.empty()) {
            report.metrics.push_back({"Best so far", advice.best, "The best posterior mean at a measured input."});
        }
        if (!advice.bestPlace.empty() && !tableAdvice_) {
            report.metrics.push_back(
                {"Regret", regrets(scene).back(), "How far the truth at the best measured place is from the optimum."});
        }
        report.metrics.push_back(
            {"Noise in use", advice.setting.prior.noiseSd, "After learning again, if that is on."});
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        const Advice& advice = adviceFor(scene);
        const Places places = at || !advice.space.isEncoded() ? at : alongFirstInput(advice);
        Results results = concatenated(predictionResults(advice.shown, *advice.model, places),
                                       {{"worth", toNumbers(advice.worth(placesOf(advice.shown, places)))},
                                        {"next", advice.next},
                                        {"best", advice.best},
                                        {"best_at", advice.bestPlace}});
        if (tableAdvice_) {
            const auto repeated = advice.repeatedRow();
            append(results, {{"next_setting", advice.nextInWords()},
                             {"next_repeats", repeated ? static_cast<double>(*repeated + 1) : 0.0},
                             {"next_boundary", advice.boundaries()}});
        } else {
            results.emplace_back("regret", regrets(scene));
        }
        return results;
    }

    std::vector<std::string> notices() const override {
        return tableAdvice_ ? concatenated(tableAdvice_->notices, cautions_) : std::vector<std::string>{};
    }

private:
    Game& game(const Scene& scene) const {
        return game_(scene[own::moves], [&] { return Game(scene, 0, scene[own::moves]); });
    }
    const Advice& adviceFor(const Scene& scene) const {
        return tableAdvice_ ? *tableAdvice_ : game(scene).after(scene[own::measured]);
    }
    Numbers regrets(const Scene& scene) const { return game(scene).regrets(scene[own::measured], optimum_); }

    double optimum_;
    std::optional<Advice> tableAdvice_;
    std::vector<std::string> cautions_;
    mutable Memo<Numbers, Game> game_;
    std::vector<Numbers> guided_;
    std::vector<Numbers> random_;
};

ParamSpecs parameters(const Scene& scene) {
    const bool hidden = isSynthetic(scene);
    ParamSpecs data = dataParameters(scene);
    data.front().initial = std::string(firstSet);
    for (Option& option : data.front().options) {
        const auto set = std::ranges::find(toySets(), option.name, &ToySet::name);
        option.offered = option.offered && (set == toySets().end() || set->observe == nullptr);
    }
    ParamSpec& points = findSpec(data, param::points.name);
    points = points.startingAt(3.0).over({0, 20}).explained("How many random measurements come first.");
    findSpec(data, param::dataNoiseSd.name).initial = 0.1;
    const std::string dataset = scene.valueOr(param::dataset, std::string(firstSet));
    const bool hasLoss = dataset == customData && scene.data && namesALoss(scene.data->target.name);
    const Goal goal = dataset == firstSet || dataset == "branin" || hasLoss ? Goal::Minimise : Goal::Maximise;
    const double budget = hidden ? scene[own::budget] : 0;
    return paramList(data, own::goal.startingAt(own::goal(goal).second),
                     own::logInputs.startingAt(evidentLogInputs(scene)).when(!hidden),
                     own::wholeInputs.startingAt(evidentWholeInputs(scene)).when(!hidden), own::acquisition,
                     own::exploration.when(scene[own::acquisition] == Acquisition::Bound), own::refit,
                     own::budget.startingAt(dataset == "branin" ? 30.0 : 15.0).when(hidden), own::repeats.when(hidden),
                     own::measured.upTo(budget).when(hidden), own::moves.when(hidden),
                     gpPriorParameters(modelScene(scene)), gpNoiseParameter(scene), param::locks,
                     param::showTruth.startingAt(false).when(hidden), surfaceParameters(scene).back(), param::level,
                     gpMeanParameters(scene, false), param::seed);
}

/// The median distance from a setting to the nearest other one, as the kernel measures it.
double typicalGap(const Scene& model) {
    const Inputs places = gpSettingOf(model).scaled({inputsOf(*model.data), toVector(model.data->y()), Inputs()}).x;
    Numbers gaps;
    for (const std::size_t row : sampleRows(places.rows(), 100)) {
        const Vector distances = (places.rowwise() - places.row(static_cast<Index>(row))).rowwise().norm();
        const Numbers others = filtered(toNumbers(distances), [](double distance) { return distance > 0; });
        if (!others.empty()) {
            gaps.push_back(extentOf(others).low);
        }
    }
    return gaps.empty() ? 0 : quantileOf(gaps, 0.5);
}

/// Experiments cannot show detail that is finer than the gaps between them. A GP that starts from such a length-scale
/// treats every setting as unrelated to the others, and learning does not lead it away from there.
Parameters defaultsForExperiments(const Scene& model) {
    constexpr double leastLengthInGaps = 1.5;
    constexpr double usualNoiseShare = 0.2;
    Parameters values = gpDefaultsForData(model);
    Scene suggested = model;
    for (const auto& entry : values) {
        suggested.set(entry);
    }
    const double least = roundToDigits(leastLengthInGaps * typicalGap(suggested), 2);
    for (const KernelSlot& slot : kernelSlots(kernelExpressionOf(model))) {
        if (slot.term == 0 && slot.parameter.unit == KernelParameter::Unit::Length &&
            suggested.number(slot.name) < least) {
            values[slot.name] = least;
            const double noise = usualNoiseShare * standardScaling(model.data->y()).scale;
            values[param::gp::noiseSd.name] = roundToDigits(noiseBesideErrors(model, noise), 2);
        }
    }
    return values;
}

/// A few first points say too little, so a hidden function's defaults go by its frame.
Parameters defaultsForData(const Scene& scene) {
    if (scene[param::dataset] == customData) {
        return defaultsForExperiments(modelScene(scene));
    }
    if (!isSynthetic(scene) || hasToyScale(scene)) {
        return gpDefaultsForData(scene);
    }
    Parameters values{param::gp::noiseSd(roundToDigits(scene.data->frame.y.span() / 200, 1))};
    if (hasSeveralInputs(scene)) {
        values.insert(
            param::gp::inputScales(transformed(domainOf(scene), [](Interval range) { return 0.3 * range.span(); })));
    }
    return values;
}

void validate(const Scene& scene) {
    checkGpPrior(scene);
    checkSearchSpace(scene);
    refuseIf(scene.data->size() > (isSynthetic(scene) ? 300 : mostMeasurements),
             "The limit of this lab is 3,000 measurements in a table, and 300 points before a game.",
             ErrorCode::PastLimit);
    refuseIf(scene[own::moves].size() % (scene.data->inputs.size() + 1) != 0,
             "moves needs, for each move, its number and then a value for each input.");
}

void migrate(Scene& scene, int format) {
    if (format > 3 || !scene.data) {
        return;
    }
    scene.parameters.insert({{"log_inputs", ""}, {"whole_inputs", ""}});
    if (!scene.has(param::dataset) || scene.value(param::dataset.name) == Value(customData)) {
        scene.parameters.insert({"goal", "maximise"});
    }
}

}  // namespace

Lab lab() {
    return {
        .name = "bayesopt",
        .title = "Bayesian optimisation",
        .section = "Uncertainty in use",
        .summary =
            "To find the best setting in few trials, measure where the mean is good or the uncertainty is large. The "
            "acquisition weighs the two.",
        .hint =
            "Play to let the acquisition choose, or click to measure there yourself. Open your own table for advice.",
        .data = schema::experiments,
        .timeline = {.parameter = own::measured.name, .noun = "measurements", .shuffles = false},
        .predicts = true,
        .results = predictionResultSpecs(
            {},
            {{"worth", "The acquisition there. To minimise, f is negated first."},
             {"next",
              "Where it is highest, within the hidden function's domain or the table's range. A category is its "
              "position in sorted order, from 0."},
             {"next_setting", "For a table: the same in words, with the names of the inputs and of any categories."},
             {"next_repeats", "For a table: the row that has that setting already, from 1; 0 if none has."},
             {"next_boundary",
              "For a table, for each input: −1 at the lowest value tried, 1 at the highest, and otherwise 0."},
             {"best", "The best posterior mean at a measured input."},
             {"best_at", "That input."},
             {"regret",
              "For a hidden function: how far the truth at the best measured place is from the optimum, at the "
              "start and after each measurement."}}),
        .panels = {predictionSpec.explained("Fit",
                                            "The measurements and the GP, with the best place so far and the next."),
                   panels::acquisition, panels::regret},
        .migrate = migrate,
        .parameters = parameters,
        .start = starts<SearchRun>,
        .revising = {.defaultsForData = defaultsForData,
                     .updateDependents = [](Scene& scene, const Scene& before,
                                            const Parameters& /*given*/) { carryKernelValues(scene, before); },
                     .validate = validate},
        .interacting = {
            .actions = kernelActions, .perform = removeKernelTerm, .drag = measureByHand, .rowAt = measuredRowAt}};
}

}  // namespace credence::labs::bayesopt
