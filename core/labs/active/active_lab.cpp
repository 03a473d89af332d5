#include "active_lab.h"

#include "core/kit/table_prediction.h"
#include "experiment.h"

namespace credence::labs::active {
namespace {

const Methods& offeredMethods() {
    static const Methods methods{gpMethod(), ensembleMethod()};
    return methods;
}

/// Only the networks learn a noise that depends on the inputs. With a constant one, the total spread ranks the
/// candidates as the epistemic one does.
bool hasConstantNoise(const Scene& scene) {
    return !chosenMethod(scene).traits.isNetwork;
}

constexpr Index repeatedStrategies = 3;

class ActiveRun final : public Run {
public:
    Stage stage(const Scene& scene) const override {
        return std::ssize(repeats_) < scene[own::repeats] ? Stage::Fitting : Stage::Done;
    }

    void step(const Scene& scene) override {
        std::array<Numbers, repeatedStrategies> errors;

        const std::vector<Index> distinct =
            hasConstantNoise(scene) ? std::vector<Index>{0, 2} : std::vector<Index>{0, 1, 2};
        std::vector<std::vector<std::string>> notices(distinct.size());
        parallelFor(std::ssize(distinct), [&](Index i) {
            Experiment experiment(scene, static_cast<int>(repeats_.size()), static_cast<Strategy>(distinct[i]));
            errors.at(distinct[i]) = experiment.errors(scene[own::budget]);
            notices[i] = experiment.notices();
        });
        for (const auto& ofStrategy : notices) {
            for (const std::string& notice : ofStrategy) {
                appendOnce(notices_, notice);
            }
        }
        if (errors[1].empty()) {
            errors[1] = errors[0];
        }
        repeats_.push_back(errors);
    }

    Report present(const Scene& scene) const override {
        Experiment& experiment = shown(scene);
        Report report{
            .panels = {fitPanel(scene, experiment), acquisitionPanel(scene, experiment), learningPanel(scene)},
            .metrics = {{"Test RMSE", experiment.after(scene[own::measured]).rmse,
                         "Of this run, against held-out rows or the synthetic truth."}}};
        if (!repeats_.empty()) {
            const auto wins = std::ranges::count_if(
                repeats_, [](const auto& errors) { return meanOf(errors[0]) < meanOf(errors[2]); });
            report.panels.back().readout = fmt::format("epistemic beats random in {} of {}", wins, repeats_.size());
        }
        return report;
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        Results results{{"rmse", shown(scene).errors(scene[own::measured])}};
        for (Index strategy = 0; strategy < repeatedStrategies; ++strategy) {
            results.emplace_back("rmse_" + own::strategy.options[strategy].name, acrossRepeats(strategy, meanOf));
            results.emplace_back("rmse_" + own::strategy.options[strategy].name + "_se",
                                 acrossRepeats(strategy, standardError));
        }
        return results;
    }

    std::vector<std::string> notices() const override { return notices_; }

private:
    Experiment& shown(const Scene& scene) const {
        return shown_({scene[own::strategy], scene[own::chosen]},
                      [&] { return Experiment(scene, 0, scene[own::strategy], scene[own::chosen]); });
    }

    Numbers acrossRepeats(Index strategy, const std::function<double(const Numbers&)>& summary) const {
        Numbers result(repeats_.empty() ? 0 : repeats_.front().at(strategy).size());
        for (std::size_t step = 0; step < result.size(); ++step) {
            Numbers values = transformed(repeats_, [&](const auto& errors) { return errors.at(strategy)[step]; });
            result[step] = summary(values);
        }
        return result;
    }

    Panel learningPanel(const Scene& scene) const {
        const auto counts = [](std::size_t size) {
            Numbers x(size);
            std::iota(x.begin(), x.end(), 0);
            return x;
        };
        Panel panel = panels::learning.with(
            {.x = {.label = "Choices made", .range = {0, 1.0 * scene[own::budget]}, .wholeNumbers = true},
             .y = {"Test RMSE", {0, 1.1 * std::max(sdOf(scene.data->y()), 1e-12)}}});
        for (Index strategy = repeatedStrategies; strategy-- > 0;) {
            if (strategy == 1 && hasConstantNoise(scene)) {
                continue;
            }
            const Role role = std::array{Role::Posterior, Role::Noise, Role::Truth}.at(strategy);
            const Numbers mean = acrossRepeats(strategy, meanOf);
            const Band band =
                bandOf(counts(mean.size()), toVector(mean), toVector(acrossRepeats(strategy, standardError)));
            Region region{band.x, band.low};
            region.x.insert(region.x.end(), band.x.rbegin(), band.x.rend());
            region.y.insert(region.y.end(), band.high.rbegin(), band.high.rend());
            panel.add({own::strategy.options[strategy].name, "", role, region});
            panel.add({own::strategy.options[strategy].name, own::strategy.options[strategy].label + " ± se", role,
                       Curve{band.x, mean, strategy == 2 ? Stroke::Dashed : Stroke::Bold}});
        }
        const Numbers own = shown(scene).errors(scene[own::measured]);
        panel.add({"run", "This run", Role::Data, Curve{counts(own.size()), own, Stroke::Thin}});
        return framed(scene, std::move(panel));
    }

    std::vector<std::array<Numbers, repeatedStrategies>> repeats_;
    std::vector<std::string> notices_;
    mutable Memo<std::pair<Strategy, Numbers>, Experiment> shown_;
};

ParamSpecs parameters(const Scene& scene) {
    const bool manyInputs = scene.data && scene.data->inputs.size() > 1;
    const int budget = manyInputs ? 50 : 20;
    ParamSpecs data = dataParameters(scene);
    ParamSpec& points = findSpec(data, param::points.name);
    points = points.startingAt(150.0).explained("How many synthetic candidates.");
    points.slider.low = points.limits.low = 5;
    findSpec(data, param::dataNoiseSd.name).initial = 0.1;
    const ParamSpec method =
        methodParameter(offeredMethods(), offeredMethods().front().name)
            .with(&ParamSpec::label, "Model")
            .explained("A GP with constant noise, or an ensemble whose noise depends on the inputs.");
    return paramList(data, method, own::strategy, own::start.startingAt(manyInputs ? 10.0 : 3.0),
                     own::budget.startingAt(1.0 * budget), own::repeats,
                     own::measured.upTo(scene.valueOr(own::budget, budget)), own::chosen, param::seed);
}

void validate(const Scene& scene) {
    refuseIf(scene.data->size() < 5, "This lab needs at least 5 rows to choose from.");
    checkExperiments(scene);
}

}  // namespace

const Method& chosenMethod(const Scene& scene) {
    return findMethod(offeredMethods(), scene[param::method]);
}

Lab lab() {
    return {.name = "active",
            .title = "What to measure next",
            .section = "Uncertainty in use",
            .summary =
                "Measuring where the model knows least often learns faster than measuring at random, but not always.",
            .hint = "Play to let the strategy choose, or click on the plot to measure there yourself.",
            .data = DataSchema{},
            .timeline = {.parameter = own::measured.name, .noun = "choices", .shuffles = false},
            .results =
                [] {
                    std::vector<ResultSpec> results{
                        {"rmse", "The shown run's test error, before any choice and after each so far."}};
                    for (const Option& strategy : std::span(own::strategy.options).first(repeatedStrategies)) {
                        results.insert(results.end(),
                                       {{"rmse_" + strategy.name,
                                         "That strategy's mean over the repeats, to the end of the budget."},
                                        {"rmse_" + strategy.name + "_se", "Its standard error."}});
                    }
                    return results;
                }(),
            .panels = {panels::fit, panels::acquisition, panels::learning},
            .parameters = parameters,
            .start = starts<ActiveRun>,
            .revising = {.validate = validate},
            .interacting = {.drag = chooseByHand},
            .predicting = {
                .start = [](const Scene& scene) { return startTablePrediction(scene, chosenMethod(scene), {}); }}};
}

}  // namespace credence::labs::active
