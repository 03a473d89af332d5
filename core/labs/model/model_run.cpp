#include "core/base/cancellation.h"
#include "core/kit/assessment.h"
#include "core/kit/programs/program_writer.h"
#include "model_lab.h"

namespace credence::labs::model {
namespace {

/// The mean, the standard deviation and the interval's ends, from a grid's weighted points.
Numbers figuresOnGrid(const Vector& values, const Vector& weights, double level) {
    std::vector<std::pair<double, double>> points;
    for (Index i = 0; i < values.size(); ++i) {
        if (weights[i] > 0 && std::isfinite(values[i])) {
            points.emplace_back(values[i], weights[i]);
        }
    }
    std::ranges::sort(points);
    Numbers figures{0, 0, points.front().first, points.front().first};
    for (const auto& [value, weight] : points) {
        figures[0] += weight * value;
    }
    double below = 0;
    for (const auto& [value, weight] : points) {
        figures[1] += weight * square(value - figures[0]);
        figures[2] = below <= (1 - level) / 2 ? value : figures[2];
        figures[3] = below <= (1 + level) / 2 ? value : figures[3];
        below += weight;
    }
    figures[1] = std::sqrt(figures[1]);
    return figures;
}

/// Leaving out a row could then widen the posterior's support, which no weighting of its samples can show.
bool hasFreeEnds(const WrittenModel& model) {
    return std::ranges::any_of(model.nodes, [](const ModelNode& node) {
        return node.kind == ModelNode::Kind::Observed && node.statement->distribution == "uniform";
    });
}

class ModelRun : public Run {
public:
    explicit ModelRun(const Scene& scene, bool leavesOut = true)
        : bound_(boundModelOf(scene)),
          fit_(bound_->model,
               {scene[own::inference], scene[param::samples], scene[param::seed], samplesUntilMixed(scene)}),
          leavesOut_(leavesOut && Response::of(*bound_->model) && !hasFreeEnds(*bound_->model)) {}

    Stage stage(const Scene& /*scene*/) const override {
        const bool isAssessed = assessment_ ? assessment_->done() || rowsLeftOut() == 0 : !isExact();
        return fit_.done() && isAssessed ? Stage::Done : Stage::Fitting;
    }

    void step(const Scene& /*scene*/) override {
        if (!fit_.done()) {
            fit_.advance();
        } else if (!assessment_) {
            assess();
        } else {
            leaveOutSomeRows();
        }
    }

    Report present(const Scene& scene) const override {
        Report report = steady_({fit_.revision(), fit_.done(), scene}, [&] { return steadyPanels(scene); });
        const std::string fault = assessment_ ? assessment_->alarm() : "";
        const std::string alarm = fault.empty() ? fit_.findings().alarm : fault;
        if (const auto plot = std::ranges::find(report.panels, true, &Panel::hasAxes); plot != report.panels.end()) {
            addAlarm(*plot, alarm);
        } else if (!report.panels.empty() && !alarm.empty()) {
            report.panels.back().readout = alarm;
        }
        report.metrics = assessment_ ? assessment_->metrics() : std::vector<Metric>{};
        if (const Findings& found = fit_.findings(); found.logEvidence) {
            report.metrics.push_back({"Log evidence", *found.logEvidence, "The log density of the observations.", 2});
        } else if (found.elbo) {
            report.metrics.push_back({"ELBO", *found.elbo, "An estimate of a lower bound on the log evidence.", 1});
        }
        if (bound_->truth.size() > 0 && fit_.done()) {
            report.metrics.push_back({"Recovered, %", 100 * shareRecovered(scene),
                                      "How many of the simulated parameters lie within their intervals.", 0});
        }
        return report;
    }

    void compare(Report& report, const Run& pinned) const override {
        const auto& other = dynamic_cast<const ModelRun&>(pinned);
        if (other.observations() != observations()) {
            report.notices.emplace_back("The pinned model has other observations, so the two cannot be compared.");
        } else if (rowsLeftOut() > 0 &&
                   (!other.assessment_ || other.rowsLeftOut() == 0 || (fit_.done() && !isExact()))) {
            report.notices.emplace_back(
                "Leave-one-out needs inference by a grid or by HMC in both models, and no observed uniform.");
        } else if (rowsLeftOut() > 0 && assessment_ && assessment_->done()) {
            append(report.metrics, assessment_->against(*other.assessment_));
        }
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        const std::vector<Reported> reported = posterior().reported();
        const PosteriorGrid* grid = fit_.grid();
        std::array<Numbers, 4> lists;
        for (const Reported& quantity : reported) {
            const Vector values = fit_.draws().row(quantity.row);
            const Interval interval = intervalOf(values, scene[param::level]);
            const Numbers figures =
                grid != nullptr ? figuresOnGrid(grid->samples().row(quantity.row), grid->weights(), scene[param::level])
                                : Numbers{values.mean(), sdOf(toNumbers(values)), interval.low, interval.high};
            for (std::size_t i = 0; i < lists.size(); ++i) {
                lists.at(i).push_back(figures[i]);
            }
        }
        Results all{{"names", namesOf(reported)},
                    {"posterior_mean", lists[0]},
                    {"posterior_sd", lists[1]},
                    {"posterior_low", lists[2]},
                    {"posterior_high", lists[3]},
                    {"rows", observations().empty() ? 0 : static_cast<double>(bound_->model->rows.seen)}};
        if (const Findings& found = fit_.findings(); found.logEvidence || found.elbo) {
            all.emplace_back(found.elbo ? "elbo" : "log_evidence", found.elbo ? *found.elbo : *found.logEvidence);
        }
        return concatenated(all, lossResults(scene, posterior()), assessment_ ? assessment_->results() : Results{});
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> all = concatenated(bound_->notices, fit_.findings().notices);
        const std::vector<std::string> finite = namesOf(posterior().reported());
        const std::vector<std::string> names = namesOf(reportedOf(*bound_->model));
        if (finite.size() < names.size()) {
            all.push_back(inQuotes(*std::ranges::mismatch(names, finite).in1) +
                          " is not a finite number in some samples, so it is left out.");
        }
        return concatenated(all, assessment_
                                     ? assessment_->notices("The Pairs panel shows where; narrower priors often help.")
                                     : std::vector<std::string>{});
    }

    Posterior posterior() const { return {*bound_, fit_}; }

private:
    bool isExact() const { return fit_.chains() != nullptr || fit_.grid() != nullptr; }
    Index rowsLeftOut() const { return leavesOut_ ? static_cast<Index>(bound_->model->rows.seen) : 0; }

    /// By column, with whether they are counts, since a probability cannot be compared with a density.
    std::map<std::string, std::pair<Numbers, bool>> observations() const {
        const WrittenModel& model = *bound_->model;
        std::map<std::string, std::pair<Numbers, bool>> all;
        for (const std::size_t position : model.nodesOf(ModelNode::Kind::Observed)) {
            const ModelNode& node = model.nodes[position];
            all[asciiLower(node.name)] = {{node.data.begin(), node.data.begin() + static_cast<Index>(model.rows.seen)},
                                          node.isDiscrete()};
        }
        return all;
    }

    double shareRecovered(const Scene& scene) const {
        const std::vector<Reported> all =
            filtered(posterior().reported(), [&](const Reported& each) { return each.row < bound_->model->dimension; });
        return meanOf(transformed(all, [&](const Reported& each) {
            return intervalOf(fit_.draws().row(each.row), scene[param::level]).contains(bound_->truth[each.row]) ? 1.0
                                                                                                                 : 0.0;
        }));
    }

    /// Keeps the assessment unless the fit goes on to remedy what it found.
    void assess() {
        constexpr Index mostOfOneName = 50;
        const WrittenModel& model = *bound_->model;
        std::vector<SampledQuantity> judged;
        for (const Reported& each : posterior().reported()) {
            if (each.row < model.dimension && each.row - model.nodes[each.node].offset < mostOfOneName) {
                judged.push_back(posterior().sampled(each));
            }
        }
        Assessment assessment(judged, fit_.chains(), rowsLeftOut(), fit_.draws());
        if (fit_.chains() != nullptr) {
            fit_.improve(assessment.mixing());
        }
        if (fit_.done()) {
            assessment_ = std::move(assessment);
        }
    }

    /// A row counts with all its observed columns.
    void leaveOutSomeRows() {
        constexpr Index mostValues = 4'000'000;
        const WrittenModel& model = *bound_->model;
        const Matrix& draws = assessment_->draws();
        const Index first = assessment_->rowsDone();
        Matrix terms = Matrix::Zero(draws.cols(), std::min(mostValues / draws.cols(), rowsLeftOut() - first));
        const std::vector<std::size_t> observed = model.nodesOf(ModelNode::Kind::Observed);
        parallelBlocks(draws.cols(), 250, [&](Index start, Index length) {
            WrittenPass pass(model);
            for (Index draw = start; draw < start + length; ++draw) {
                pass.setSample(draws.col(draw));
                for (const std::size_t node : observed) {
                    terms.row(draw) += toVector(pass.logDensities(node).subspan(first, terms.cols())).transpose();
                }
            }
        });
        assessment_->advance(terms.cols(),
                             [&](Index row, Index count) { return Matrix(terms.middleCols(row - first, count)); });
    }

    Report steadyPanels(const Scene& scene) const {
        const Posterior shown = posterior();
        const auto chosen = [&](const Param<std::string>& choice) {
            return shown.sampled(shown.chosen(scene, choice));
        };
        Report report;
        addPanel(report, scene, panels::fit, [&] { return fitPanel(scene, shown); });
        addPanel(report, scene, panels::parameter, [&] { return parameterPanel(scene, shown); });
        addPanel(report, scene, panels::loss, [&] { return lossPanel(scene, shown); });
        addPanel(report, scene, panels::priorCheck, [&] { return checkPanel(scene, shown, true); });
        addPanel(report, scene, panels::posteriorCheck, [&] { return checkPanel(scene, shown, false); });
        addPanel(report, scene, panels::pairs,
                 [&] { return pairsPanel(scene, chosen(own::shown), chosen(own::partner), fit_.chains()); });
        addPanel(report, scene, panels::traces, [&] { return tracesPanel(scene, chosen(own::shown), fit_.chains()); });
        addPanel(report, scene, panels::graph, [&] { return graphPanel(shown.model()); });
        addPanel(report, scene, panels::equations, [&] { return equationsPanel(shown.model()); });
        addPanel(report, scene, panels::summary,
                 [&] { return summaryPanel(scene, shown.allSampled(), fit_.chains()); });
        return report;
    }

    std::shared_ptr<const BoundModel> bound_;
    WrittenFit fit_;
    bool leavesOut_;
    std::optional<Assessment> assessment_;
    mutable Memo<std::tuple<int, bool, Scene>, Report> steady_;
};

Response responseToPredict(const Scene& scene) {
    const std::optional<Response> response = Response::of(*boundModelOf(scene)->model);
    refuseIf(!response, "The model observes no column, so there is nothing to predict.");
    return *response;
}

/// Its results are predictions of the first observed column.
class RowsRun final : public ModelRun {
public:
    explicit RowsRun(const Scene& scene) : ModelRun(scene, false), inputs_(responseToPredict(scene).inputs) {}

    Results results(const Scene& scene, const Places& at) const override {
        std::map<std::string, Numbers> cells;
        const Numbers places = at.value_or(Numbers{});
        for (std::size_t i = 0; i < places.size(); ++i) {
            cells[inputs_[i % inputs_.size()]].push_back(places[i]);
        }
        const bool isEmpty = places.empty() && !inputs_.empty();
        const RowForecasts found = isEmpty ? RowForecasts{} : forecastsAt(scene, posterior(), cells, 2000);
        return {{"mean", found.mean},
                {"epistemic_sd", found.epistemicSd},
                {"total_sd", found.totalSd},
                {"low", found.observed.low},
                {"high", found.observed.high}};
    }

private:
    std::vector<std::string> inputs_;
};

template <bool isSummary>
std::string fittedCsv(const Scene& scene, std::vector<std::string>& notices) {
    ModelRun run(scene, false);
    while (run.stage(scene) == Run::Stage::Fitting) {
        throwIfCancelled();
        run.step(scene);
    }
    append(notices, run.notices());
    const Posterior posterior = run.posterior();
    return isSummary ? summaryCsv(scene, posterior.allSampled(), posterior.fit.chains())
                     : drawsCsv(posterior.allSampled(), posterior.fit.chains());
}

ProgramSource programSourceOf(const Scene& scene, std::vector<std::string>& notices) {
    append(notices, boundModelOf(scene)->notices);
    return {boundModelOf(scene)->model};
}

}  // namespace

std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) {
    return std::make_unique<ModelRun>(scene);
}

std::unique_ptr<Run> startPredicting(const Scene& scene) {
    return std::make_unique<RowsRun>(scene);
}

std::vector<RowInput> rowInputs(const Scene& scene) {
    const auto bound = boundModelOf(scene);
    const WrittenModel& model = *bound->model;
    return transformed(responseToPredict(scene).inputs, [&](const std::string& name) {
        const ModelColumn* column = model.rows.find(name);
        const std::size_t position = bound->columns[column - model.rows.columns.data()];
        return RowInput{.column = position,
                        .takesNewLabels = std::ranges::count(model.plates, name, &Plate::name) > 0,
                        .levels = scene.data->column(position).isText() ? std::vector<std::string>{} : column->labels};
    });
}

std::vector<Output> outputs() {
    return concatenated(
        {{"summary", "the summary table", "csv", fittedCsv<true>}, {"draws", "the samples", "csv", fittedCsv<false>}},
        programOutputs<programSourceOf>());
}

}  // namespace credence::labs::model
