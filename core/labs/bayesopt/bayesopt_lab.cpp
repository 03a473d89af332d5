#include "bayesopt_lab.h"

#include "core/base/parallel.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/surfaces.h"

namespace credence::labs::bayesopt {
namespace {

constexpr auto firstSet = "forrester";

double optimumOf(const Scene& scene) {
    const ToyGenerator hidden = *generatorOf(scene);
    return hidden.truthAt(highestPlace(hidden.domain(), [&](const Inputs& places) {
        return toVector(mapped(toRows(places), [&](const Numbers& place) {
            return std::fmax(signOf(scene) * hidden.truthAt(place), -largestValue);
        }));
    }));
}

class SearchRun final : public Run {
public:
    explicit SearchRun(const Scene& scene) : optimum_(isSynthetic(scene) ? optimumOf(scene) : 0) {
        if (!isSynthetic(scene)) {
            tableAdvice_.emplace(scene, firstPoints(scene), 0);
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
        Results results = concatenated(predictionResults(advice.shown, *advice.model, at),
                                       {{"worth", toNumbers(advice.worth(placesOf(advice.shown, at)))},
                                        {"next", advice.next},
                                        {"best", advice.best},
                                        {"best_at", advice.bestPlace}});
        if (!tableAdvice_) {
            results.emplace_back("regret", regrets(scene));
        }
        return results;
    }

    std::vector<std::string> notices() const override {
        return tableAdvice_ ? tableAdvice_->notices : std::vector<std::string>{};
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
    const Goal goal = dataset == firstSet || dataset == "branin" ? Goal::Minimise : Goal::Maximise;
    const double budget = hidden ? scene[own::budget] : 0;
    return paramList(data, own::goal.startingAt(own::goal(goal).second), own::acquisition,
                     own::exploration.when(scene[own::acquisition] == Acquisition::Bound), own::refit,
                     own::budget.startingAt(dataset == "branin" ? 30.0 : 15.0).when(hidden), own::repeats.when(hidden),
                     own::measured.upTo(budget).when(hidden), own::moves.when(hidden), gpPriorParameters(scene),
                     gpNoiseParameter(scene), param::locks, param::showTruth.startingAt(false).when(hidden),
                     surfaceParameters(scene).back(), param::level, gpMeanParameter(scene), param::seed);
}

/// A few first points say too little, so a hidden function's defaults go by its frame.
Parameters adapt(const Scene& scene) {
    if (!isSynthetic(scene) || hasToyScale(scene)) {
        return adaptGp(scene);
    }
    Parameters values{param::gp::noiseSd(roundToDigits(scene.data->frame.y.span() / 200, 1))};
    if (hasSeveralInputs(scene)) {
        values.insert(
            param::gp::inputScales(mapped(domainOf(scene), [](Interval range) { return 0.3 * range.span(); })));
    }
    return values;
}

void validate(const Scene& scene) {
    checkInputScales(scene);
    refuseIf(scene.data->size() > (isSynthetic(scene) ? 300 : 3000),
             "The limit of this lab is 3,000 measurements in a table, and 300 points before a game.");
    refuseIf(scene[own::moves].size() % (scene.data->inputs.size() + 1) != 0,
             "moves needs, for each move, its number and then a value for each input.");
}

}  // namespace

Lab lab() {
    return {
        .name = "bayesopt",
        .title = "Bayesian optimisation",
        .section = "Uncertainty in use",
        .summary =
            "To find the best setting in few trials, measure where the mean is good or the doubt is large. The "
            "acquisition weighs the two.",
        .hint =
            "Play to let the acquisition choose, or click to measure there yourself. Open your own table for advice.",
        .data = schema::experiments,
        .timeline = {.parameter = own::measured.name, .noun = "measurements", .shuffles = false},
        .predicts = true,
        .results = predictionResultSpecs(
            {}, {{"worth", "The acquisition there. To minimise, f is negated first."},
                 {"next", "Where it is highest, within the hidden function's domain or the table's range."},
                 {"best", "The best posterior mean at a measured input."},
                 {"best_at", "That input."},
                 {"regret",
                  "For a hidden function: how far the truth at the best measured place is from the optimum, at the "
                  "start and after each measurement."}}),
        .panels = {predictionSpec.explained("Fit",
                                            "The measurements and the GP, with the best place so far and the next."),
                   panels::acquisition, panels::regret},
        .parameters = parameters,
        .start = starts<SearchRun>,
        .adapt = adapt,
        .settle = [](Scene& scene, const Scene& before,
                     const Parameters& /*given*/) { carryKernelValues(scene, before); },
        .validate = validate,
        .actions = kernelActions,
        .perform = removeKernelTerm,
        .drag = measureByHand,
        .rowAt = measuredRowAt};
}

}  // namespace credence::labs::bayesopt
