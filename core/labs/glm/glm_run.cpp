#include "core/kit/assessment.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

class GlmRun : public Run {
public:
    GlmRun(const Scene& scene, const GlmRun* previous, bool leavesOut = true)
        : leavesOut_(leavesOut && scene[own::leaveOneOut]),
          formula_(scene[own::model]),
          table_(tableOf(scene, previous != nullptr ? previous->table_ : nullptr)),
          mode_(std::make_shared<MultilevelMode>(modelOf(scene, *table_))),
          form_(parameterisationOf(scene, !table_->design->groups.empty())),
          chosen_(scene[param::inference]),
          // A yes or no has no band to check.
          awaitsCheck_(hasOwnTable(scene) && (table_->design->hasTrials() || !hasYesOrNoTargets(scene))) {
        for (const Inference inference : inferencesOf(scene)) {
            fits_.emplace_back(mode_, MultilevelFit::Plan{inference, scene[param::samples], scene[param::seed], form_,
                                                          samplesUntilMixed(scene)});
        }
    }

    Stage stage(const Scene& /*scene*/) const override {
        return isFitted() && !awaitsCheck_ &&
                       (!posterior().isSampled() || (assessment_ && (!leavesOut_ || assessment_->done())))
                   ? Stage::Done
                   : Stage::Fitting;
    }

    void step(const Scene& scene) override {
        if (!faults_) {
            faults_ = table_->faults();
        } else if (const auto fit = std::ranges::find(fits_, false, &MultilevelFit::done); fit != fits_.end()) {
            fit->advance();
        } else if (posterior().isSampled() && !assessment_) {
            assess();
        } else if (awaitsCheck_) {
            contradiction_ = leftOutContradiction(scene, posterior());
            awaitsCheck_ = false;
        } else {
            leaveOutSomeRows();
        }
    }

    Report present(const Scene& scene) const override {
        Report report =
            steady_({std::ranges::count(fits_, true, &MultilevelFit::done), fits_.front().remedies(), scene},
                    [&] { return steadyPanels(scene); });
        const auto addBeforeTables = [&](Panel added) {
            const auto isLater = [](const Panel& panel) { return !panel.table.empty(); };
            report.panels.insert(std::ranges::find_if(report.panels, isLater), std::move(added));
        };
        if (shows(scene, panels::traces)) {
            addBeforeTables(tracesPanel(scene, posterior()));
        }
        if (shows(scene, panels::leftOut)) {
            addBeforeTables(leftOutPanel(scene, posterior(), assessment_ ? assessment_->logDensities() : Vector()));
        }
        if (const auto plot = std::ranges::find(report.panels, true, &Panel::hasAxes); plot != report.panels.end()) {
            addAlarm(*plot, alarm());
        } else if (!report.panels.empty() && !alarm().empty()) {
            report.panels.front().readout = alarm();
        }
        addConvergence(report);
        report.metrics = assessment_ ? assessment_->metrics() : std::vector<Metric>{};
        if (chosen_ != Inference::Hmc && fits_.front().done()) {
            report.metrics.push_back(
                chosen_ == Inference::Vi
                    ? Metric{"ELBO", evidence(), "An estimate of a lower bound on ln p(y | X).", 1}
                    : Metric{"Log evidence", evidence(), "Laplace's approximation of ln p(y | X).", 1});
        }
        return report;
    }

    void compare(Report& report, const Run& pinned) const override {
        const auto& other = dynamic_cast<const GlmRun&>(pinned);
        const Design& design = *table_->design;
        if (other.table_->design->rows != design.rows) {
            report.notices.emplace_back(
                "The pinned model has other rows, so leave-one-out cannot compare them. Remove the rows that only one "
                "of them can use, and pin again.");
        } else if (other.table_->design->variable(0) != design.variable(0) ||
                   other.table_->isDiscrete != table_->isDiscrete) {
            report.notices.emplace_back(
                "The pinned model has another response, or counts where this has none, so leave-one-out cannot compare "
                "them.");
        } else if (!other.assessment_) {
            report.notices.emplace_back("Leave-one-out needs inference by HMC, in the pinned model too.");
        } else if (!other.leavesOut_) {
            report.notices.emplace_back("The pinned model has leave_one_out off, so the two cannot be compared.");
        } else if (assessment_ && assessment_->done()) {
            append(report.metrics, assessment_->against(*other.assessment_));
            report.notices.push_back("The pinned model is " + other.formula_);
        }
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        std::map<Quantity::Kind, std::vector<std::string>> names;
        std::map<Quantity::Kind, Numbers> means;
        std::array<Numbers, 3> rest;
        for (const Quantity& quantity : quantitiesOf(*table_->design, *model().family, 0)) {
            const Vector values = posterior().valuesOf(quantity);
            names[quantity.kind].push_back(quantity.name);
            means[quantity.kind].push_back(values.mean());
            if (quantity.kind == Quantity::Kind::Coefficient) {
                const Interval interval = intervalOf(values, scene[param::level]);
                rest[0].push_back(sdOf(toNumbers(values)));
                rest[1].push_back(interval.low);
                rest[2].push_back(interval.high);
            }
        }
        using enum Quantity::Kind;
        Results all{{"terms", names[Coefficient]},
                    {"coefficient_mean", means[Coefficient]},
                    {"coefficient_sd", rest[0]},
                    {"coefficient_low", rest[1]},
                    {"coefficient_high", rest[2]}};
        if (model().hasNoise()) {
            all.emplace_back(table_->hasLink ? "dispersion_mean" : "noise_sd_mean", means[Noise].front());
        }
        append(all, {{"group_terms", names[Spread]},
                     {"group_sd_mean", means[Spread]},
                     {"rows", static_cast<double>(model().rows->y.size())}});
        append(all, poolingResults(posterior()));
        append(all, marginalResults(scene, posterior()));
        append(all, statisticResults(scene, posterior()));
        return concatenated(all, assessment_
                                     ? assessment_->results()
                                     : Results{{chosen_ == Inference::Vi ? "elbo" : "log_evidence", evidence()}});
    }

    std::vector<std::string> notices() const override {
        const Design& design = *table_->design;
        std::vector<std::string> all = concatenated(design.notices, faults_.value_or(std::vector<std::string>{}));
        if (design.hasLabels()) {
            all.push_back(fmt::format("In {}, {} counts as 1.", inQuotes(design.responseName()),
                                      inQuotes(design.textOf(0, design.levels.front().back()))));
        }
        if (model().hasPlainNoise() && model().layout.noiseOf(mode_->centre) < 10 * mode_->density.leastNoise) {
            all.emplace_back("The model fits every row exactly, so the noise is only that of rounding.");
        }
        append(all, fits_.front().findings().notices);
        if (chosen_ == Inference::Laplace && mode_->converged && !model().hasGaussianPriors()) {
            all.emplace_back(
                "Laplace's approximation puts a Gaussian of a fitting width in place of each coefficient's prior. hmc "
                "is exact.");
        }
        if (contradiction_) {
            all.push_back(*contradiction_);
        }
        const bool funnel = form_ != Parameterisation::Adaptive;
        return concatenated(
            all, assessment_ ? assessment_->notices(funnel ? "Set parameterisation to adaptive."
                                                           : "The Pairs panel shows where; narrower priors often help.")
                             : std::vector<std::string>{});
    }

    Posterior posterior() const { return {*table_, model(), fits_.front()}; }

private:
    bool isFitted() const { return faults_ && std::ranges::all_of(fits_, &MultilevelFit::done); }
    const MultilevelModel& model() const { return mode_->density.model; }
    double evidence() const {
        const Findings& found = fits_.front().findings();
        return found.elbo.value_or(found.logEvidence.value_or(NAN)) -
               static_cast<double>(model().rows->y.size()) * std::log(table_->target.scale);
    }

    /// Keeps the assessment unless the fit goes on to remedy what it found.
    void assess() {
        Assessment assessment(posterior().allSampled(20), posterior().chains(), model().rows->y.size(),
                              fits_.front().draws());
        fits_.front().improve(assessment.mixing());
        if (fits_.front().done()) {
            assessment_ = std::move(assessment);
        }
    }

    void leaveOutSomeRows() {
        const MultilevelRows& all = *model().rows;
        const Vector noises = model().noisesOf(assessment_->draws());
        const double logUnit = std::log(table_->target.scale);
        if (leftOutDraws_.size() == 0) {
            leftOutDraws_ = assessment_->draws().transpose();
        }
        assessment_->advance(
            std::min<Index>(256, all.y.size() - assessment_->rowsDone()), [&](Index first, Index length) {
                std::vector<std::size_t> rows(length);
                std::iota(rows.begin(), rows.end(), first);
                Matrix terms = model().layout.predictorByDraw(all.select(rows), leftOutDraws_);
                for (Index i = 0; i < length; ++i) {
                    terms.col(i) =
                        model()
                            .family
                            ->logLikelihoods(all.y[first + i], terms.col(i), model().scalesAt(all, first + i, noises))
                            .array() -
                        logUnit;
                }
                return terms;
            });
    }

    /// A fault has the alarm instead.
    void addConvergence(Report& report) const {
        const auto panel = std::ranges::find(report.panels, panels::coefficients.name, &Panel::name);
        if (panel != report.panels.end() && assessment_ && assessment_->alarm().empty()) {
            panel->readout +=
                panel->readout.empty() ? assessment_->verdict() : "; " + asciiLower(assessment_->verdict());
        }
    }

    std::string alarm() const {
        if (const auto running = std::ranges::find(fits_, false, &MultilevelFit::done); running != fits_.end()) {
            return running == fits_.begin() ? running->findings().alarm : "Fitting the overlays…";
        }
        const std::string fault = assessment_ ? assessment_->alarm() : fits_.front().findings().alarm;
        return fault.empty() ? contradiction_.value_or("") : fault;
    }

    /// Those that change only when a fit ends.
    Report steadyPanels(const Scene& scene) const {
        Report report;
        addPanel(report, scene, panels::effects, [&] { return effectPanels(scene, posterior()); });
        addPanel(report, scene, panels::coefficients, [&] {
            return coefficientPanels(
                scene, transformed(fits_, [&](const MultilevelFit& fit) { return Posterior{*table_, model(), fit}; }));
        });
        addPanel(report, scene, panels::pooling, [&] { return poolingPanel(scene, posterior()); });
        addPanel(report, scene, panels::marginalMeans, [&] { return marginalPanels(scene, posterior()); });
        addPanel(report, scene, panels::priorCheck, [&] { return checkPanel(scene, posterior(), true); });
        addPanel(report, scene, panels::posteriorCheck, [&] { return checkPanel(scene, posterior(), false); });
        addPanel(report, scene, panels::statistic, [&] { return statisticPanel(scene, posterior()); });
        addPanel(report, scene, panels::pairs, [&] { return pairsPanel(scene, posterior()); });
        addPanel(report, scene, panels::equations, [&] { return equationsPanel(scene, posterior()); });
        addPanel(report, scene, panels::summary,
                 [&] { return summaryPanel(scene, posterior().allSampled(0), posterior().chains()); });
        return report;
    }

    bool leavesOut_;
    std::string formula_;
    std::shared_ptr<const ModelTable> table_;
    std::shared_ptr<const MultilevelMode> mode_;
    Parameterisation form_;
    Inference chosen_;
    bool awaitsCheck_;
    std::optional<std::string> contradiction_;
    std::vector<MultilevelFit> fits_;  // the chosen one first
    std::optional<std::vector<std::string>> faults_;
    std::optional<Assessment> assessment_;
    Matrix leftOutDraws_;  // the assessment's, one in each row
    mutable Memo<std::tuple<Index, int, Scene>, Report> steady_;
};

/// Its results are predictions.
class RowsRun final : public GlmRun {
public:
    explicit RowsRun(const Scene& scene) : GlmRun(scene, nullptr, false) {
        if (const Variable& response = posterior().design().formula.variables.front();
            !response.column && !posterior().design().hasTrials()) {
            own_.push_back(fmt::format("The predictions are of {}.", inQuotes(response.name)));
        }
    }

    Results results(const Scene& scene, const Places& at) const override {
        return predictionsAt(scene, posterior(), at.value_or(Numbers{}), own_);
    }
    std::vector<std::string> notices() const override { return concatenated(GlmRun::notices(), own_); }

private:
    mutable std::vector<std::string> own_;
};

}  // namespace

std::unique_ptr<Run> start(const Scene& scene, const Run* previous) {
    return starts<GlmRun>(scene, previous);
}

std::unique_ptr<Run> startPredicting(const Scene& scene) {
    return std::make_unique<RowsRun>(scene);
}

std::string fromPosterior(const Scene& scene, std::vector<std::string>& notices,
                          std::string (*write)(const Scene&, const Posterior&)) {
    GlmRun run(scene, nullptr, false);
    while (run.stage(scene) == Run::Stage::Fitting) {
        throwIfCancelled();
        run.step(scene);
    }
    append(notices, run.notices());
    return write(scene, run.posterior());
}

}  // namespace credence::labs::glm
