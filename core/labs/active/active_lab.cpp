#include <numeric>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/labs/active/campaign_panels.h"
#include "core/labs/common/regression.h"
#include "core/labs/common/series.h"
#include "core/math/scores.h"

namespace credence {
namespace {

const std::vector<Option>& strategies() {
    static const std::vector<Option> all{
        {"epistemic", "Epistemic"}, {"total", "Total"}, {"random", "At random"}, {"hand", "By hand"}};
    return all;
}

constexpr Index repeatedStrategies = 3;

class ActiveRun final : public Run {
public:
    Stage stage(const Scene& scene) const override {
        return std::ssize(repeats_) < scene.integer("repeats") ? Stage::Fitting : Stage::Done;
    }

    void step(const Scene& scene) override {
        std::array<Numbers, repeatedStrategies> errors;
        // A GP's noise is the same everywhere, so its total spread ranks the candidates as the epistemic one does.
        const std::vector<Index> distinct =
            scene.text("method") == "gp" ? std::vector<Index>{0, 2} : std::vector<Index>{0, 1, 2};
        parallelFor(std::ssize(distinct), [&](Index i) {
            errors.at(distinct[i]) = Campaign(scene, static_cast<int>(repeats_.size()), strategies()[distinct[i]].name)
                                         .errors(scene.integer("budget"));
        });
        if (errors[1].empty()) {
            errors[1] = errors[0];
        }
        repeats_.push_back(errors);
    }

    Report present(const Scene& scene) const override {
        Campaign& campaign = shown(scene);
        Report report{
            .panels = {campaignFitPanel(scene, campaign), acquisitionPanel(scene, campaign), learningPanel(scene)},
            .metrics = {{"Test RMSE", campaign.after(scene.integer("measured")).rmse,
                         "Of this run, against held-out rows or the synthetic truth."}}};
        if (!repeats_.empty()) {
            const auto wins = std::ranges::count_if(
                repeats_, [](const auto& errors) { return meanOf(errors[0]) < meanOf(errors[2]); });
            report.panels.back().readout = fmt::format("epistemic beats random in {} of {}", wins, repeats_.size());
        }
        return report;
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        Results results{{"rmse", shown(scene).errors(scene.integer("measured"))}};
        for (Index strategy = 0; strategy < repeatedStrategies; ++strategy) {
            results.emplace_back("rmse_" + strategies()[strategy].name, acrossRepeats(strategy, meanOf));
            results.emplace_back("rmse_" + strategies()[strategy].name + "_se", acrossRepeats(strategy, standardError));
        }
        return results;
    }

private:
    Campaign& shown(const Scene& scene) const {
        return shown_({scene.text("strategy"), scene.list("chosen")},
                      [&] { return Campaign(scene, 0, scene.text("strategy"), scene.list("chosen")); });
    }

    Numbers acrossRepeats(Index strategy, const std::function<double(const Numbers&)>& summary) const {
        Numbers result(repeats_.empty() ? 0 : repeats_.front().at(strategy).size());
        for (std::size_t step = 0; step < result.size(); ++step) {
            Numbers values(repeats_.size());
            std::ranges::transform(repeats_, values.begin(),
                                   [&](const auto& errors) { return errors.at(strategy)[step]; });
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
        Panel panel{.name = "learning",
                    .title = "Learning curves",
                    .description = "The test error after each choice, as a mean and a standard error over repeats.",
                    .x = {.label = "Choices made", .range = {0, scene.number("budget")}, .wholeNumbers = true},
                    .y = {"Test RMSE", {0, 1.1 * std::max(sdOf(scene.data->y()), 1e-12)}}};
        for (Index strategy = repeatedStrategies; strategy-- > 0;) {
            if (strategy == 1 && scene.text("method") == "gp") {
                continue;
            }
            const Role role = std::array{Role::Posterior, Role::Noise, Role::Truth}.at(strategy);
            const Numbers mean = acrossRepeats(strategy, meanOf);
            const Band band =
                bandOf(counts(mean.size()), toVector(mean), toVector(acrossRepeats(strategy, standardError)));
            Region region{band.x, band.low};
            region.x.insert(region.x.end(), band.x.rbegin(), band.x.rend());
            region.y.insert(region.y.end(), band.high.rbegin(), band.high.rend());
            panel.marks.push_back({strategies()[strategy].name, "", role, region});
            panel.marks.push_back({strategies()[strategy].name, strategies()[strategy].label + " ± se", role,
                                   Curve{band.x, mean, strategy == 2 ? Stroke::Dashed : Stroke::Bold}});
        }
        const Numbers own = shown(scene).errors(scene.integer("measured"));
        panel.marks.push_back({"run", "This run", Role::Data, Curve{counts(own.size()), own, Stroke::Thin}});
        return framed(scene, std::move(panel));
    }

    std::vector<std::array<Numbers, repeatedStrategies>> repeats_;
    mutable Memo<std::pair<std::string, Numbers>, Campaign> shown_;
};

class ActiveLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "active",
            .title = "What to measure next",
            .section = "Uncertainty in use",
            .summary =
                "Measuring where the model knows least often learns faster than measuring at random, but not always.",
            .hint = "Play to let the strategy choose, or click on the plot to measure there yourself.",
            .data = DataShape::Pool,
            .timeline = {.parameter = "measured", .noun = "choices", .shuffles = false},
            .results = [] {
                std::vector<ResultSpec> results{
                    {"rmse", "The shown run's test error, before any choice and after each so far."}};
                for (const Option& strategy : std::span(strategies()).first(repeatedStrategies)) {
                    results.insert(results.end(), {{"rmse_" + strategy.name,
                                                    "That strategy's mean over the repeats, to the end of the budget."},
                                                   {"rmse_" + strategy.name + "_se", "Its standard error."}});
                }
                return results;
            }()};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const bool manyInputs = scene.data && scene.data->inputs.size() > 1;
        const double budget = manyInputs ? 50 : 20;
        ParamSpecs specs = dataParameters(scene, DataShape::Pool);
        ParamSpec& points = *std::ranges::find(specs, "points", &ParamSpec::name);
        points.help = "How many synthetic candidates.";
        points.slider.low = points.limits.low = 5;
        append(
            specs,
            {choiceParam(
                 {"method", "Model", "", "A GP with constant noise, or an ensemble whose noise depends on the inputs."},
                 "gp", {{"gp", "Gaussian process"}, {"ensemble", "Deep ensemble"}})
                 .in(group::model),
             choiceParam({"strategy", "Choose by", "",
                          "How the shown run picks its next candidate. With a GP, total and epistemic agree."},
                         "epistemic", strategies())
                 .viewOnly()
                 .in(group::model),
             integerParam(
                 {"start", "Known at first", "", "How many candidates are measured at random before any choice."},
                 manyInputs ? 10 : 3, {2, 20})
                 .within(1, 200)
                 .adaptive()
                 .in(group::learning),
             integerParam({"budget", "Budget", "", "How many choices a run makes."}, budget, {5, 80})
                 .within(1, 300)
                 .structural()
                 .adaptive()
                 .in(group::learning),
             integerParam({"repeats", "Repeats", "", "How many runs, from other starts, the learning curves average."},
                          12, {2, 40})
                 .within(1, 1000)
                 .in(group::learning),
             integerParam({"measured", "Choices made", "", "How far the shown run has come."}, 3,
                          {0, scene.valueOr("budget", budget)})
                 .viewOnly()
                 .withoutControl(),
             listParam({"chosen", "Chosen by hand", "",
                        "For strategy hand: rows of the data, from 1. Any that is no open candidate is passed over."})
                 .viewOnly()
                 .adaptive(),
             seedParameter()});
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"fit", "Fit", "The model after the measurements so far."},
                {"acquisition", "Acquisition", "What each candidate is worth."},
                {"learning", "Learning curves", "Each strategy's test error over repeats."}};
    }

    std::unique_ptr<Run> start(const Scene& /*scene*/, const Run* /*previous*/) const override {
        return std::make_unique<ActiveRun>();
    }

    void validate(const Scene& scene) const override {
        if (scene.data->size() < 5) {
            throw InputError("This lab needs at least 5 rows to choose from.");
        }
        encodedWidth(*scene.data);
    }
};

}  // namespace

const Lab& activeLab() {
    static const ActiveLab lab;
    return lab;
}

}  // namespace credence
