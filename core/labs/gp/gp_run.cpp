#include "core/engine/pipeline.h"
#include "evidence_landscape.h"
#include "gp_fit.h"

namespace credence::labs::gp {
namespace {

/// The run of a scene whose scales are all known, or have been estimated.
class SolvedRun final : public Run {
public:
    /// As for GpFit.
    SolvedRun(const Scene& scene, const std::optional<GpEstimate>& estimate, const SolvedRun* previous)
        : fit_(scene, estimate, previous != nullptr ? &previous->fit_ : nullptr),
          prior_(fit_.setting.prior, Inputs(0, 1), Vector()),
          error_(trainingError(fit_.posterior->residuals())),
          alarm_(alarmOf(scene)),
          landscape_(previous != nullptr ? previous->landscape_ : EvidenceLandscape{}) {
        if (averages(scene)) {
            const GpProblem rows = gpProblemOf(scene);
            average_.emplace(scene, averagedSpace(scene).modelOf(rows.y.size() > rows.fewRows ? rows.sorted() : rows),
                             fit_.point, isSparse() ? rows.inducing.rows() : rows.y.size());
        }
    }

    Stage stage(const Scene& scene) const override {
        if (average_ && !average_->done()) {
            return Stage::Fitting;
        }
        return shows(scene, panels::evidence) && !landscape_.finished(scene) ? Stage::Filling : Stage::Done;
    }

    void step(const Scene& scene) override {
        stage(scene) == Stage::Fitting ? average_->advance() : landscape_.advance(scene, fit_.problem);
    }

    Report present(const Scene& scene) const override {
        Report report{.metrics = average_ ? average_->metrics() : metrics(scene)};
        Prediction prediction = average_ ? average_->prediction(scene) : plainPrediction(scene);
        addOverlays(scene, prediction);
        addPrediction(report, scene, prediction);
        addKernelPanels(report, scene, prior_, *fit_.posterior, average_ ? Draws() : prediction.draws);
        addInducingPoints(report, scene);
        addPanel(report, scene, panels::evidence, [&] { return evidencePanel(scene); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, model(), beliefRole(scene)); });
        addPanel(report, scene, relevanceSpec, [&] { return relevancePanel(scene, model()); });
        addPanel(report, scene, panels::length, [&] { return lengthPanel(scene); });
        addCheckPanels(report, scene, model());
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results = concatenated(predictionResults(scene, model(), at), relevanceResults(scene, model()),
                                       average_ ? average_->results() : Results{});
        append(results, checkResults(scene, model()));
        if (average_) {
            results.emplace_back("sd_as_set", toNumbers(fit_.point->marginals(placesOf(scene, at)).epistemicSd()));
        }
        const GpEvidence& evidence = fit_.posterior->evidence();
        results.emplace_back("log_evidence", evidence.total() + 0.0);  // −0 becomes 0
        results.emplace_back("data_fit", evidence.fit + 0.0);
        results.emplace_back("complexity", evidence.complexity + 0.0);
        results.emplace_back("jitter", fit_.posterior->jitter());
        return results;
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> notices = average_ ? average_->notices() : std::vector<std::string>{};
        if (alarm_) {
            notices.push_back(*alarm_);
        }
        if (fit_.posterior->jitter() > 0) {
            notices.push_back(
                fmt::format("The covariance was singular, so a jitter of {} was added to the noise variance.",
                            formatNumber(fit_.posterior->jitter(), 2)));
        } else if (const auto notice = fit_.posterior->roundingNotice()) {
            notices.push_back(*notice);
        }
        if (isSparse() && fit_.problem.y.size() >= manyRows) {
            notices.push_back(fmt::format(
                "{} are summarised by {}, so the evidence is a lower bound. Set inducing to 0 for the full fit.",
                counted(fit_.problem.y.size(), "row"), counted(fit_.problem.inducing.rows(), "inducing point")));
        }
        return notices;
    }

private:
    static constexpr Index lengthRows = 150;
    /// Among so many rows, one more changes nothing that can be seen.
    static constexpr Index manyRows = 3000;

    const Predictive& model() const { return average_ ? average_->model() : fit_.model(); }
    bool isSparse() const { return fit_.problem.inducing.rows() > 0; }

    std::optional<std::string> alarmOf(const Scene& scene) const {
        if (auto notice = approximationNotice(*fit_.posterior); notice || isSparse()) {
            return notice;
        }
        return selfCheck(scene, *fit_.posterior, fit_.problem);
    }

    GpLogSpace averagedSpace(const Scene& scene) const {
        std::vector<bool> free = gpFreeValues(scene);
        free.back() = free.back() && !isSparse();
        const std::size_t slot = acrossSlot(fit_.setting.prior.kernel.expression());
        const bool moved = free[slot] && scene[own::hyperpriorMedian] > 0;
        return {{moved ? withLength(scene[own::hyperpriorMedian]) : fit_.setting.prior, fit_.setting.scales}, free};
    }

    GpPrior withLength(double length) const {
        GpPrior prior = fit_.setting.prior;
        Numbers values = prior.kernel.values();
        values[acrossSlot(prior.kernel.expression())] = length;
        prior.kernel = Kernel(prior.kernel.expression(), values);
        return prior;
    }

    Points drawnPlaces(const Scene& scene) const {
        const GpLogSpace space = averagedSpace(scene);
        return EvidenceLandscape::placesOf(
            transformed(toRows(average_->points().transpose()),
                        [&](const Numbers& point) { return space.settingAt(toVector(point)).prior; }));
    }

    Panel lengthPanel(const Scene& scene) const {
        constexpr int places = 121;
        const ParamSpec spec = evidenceAxes(scene).front();
        Panel panel = panels::length.framed(scene, {.x = axisOfScale(spec), .y = {"Relative", {0, 1.3}}});
        const Numbers grid = transformed(evenGrid({0, 1}, places), [&](double share) { return panel.x.at(share); });
        const Vector& evidence = alongLength_(panel.x.range, [&] {
            const GpProblem sample = fit_.problem.sampled(lengthRows);
            return toVector(
                transformed(grid, [&](double at) { return sample.fit(withLength(at))->evidence().total(); }));
        });
        if (fit_.problem.y.size() > lengthRows) {
            panel.readout = fmt::format("of {} sampled rows", lengthRows);
        }
        const auto curve = [&](const Vector& logs) {
            return Curve{grid, toNumbers((logs.array() - logs.maxCoeff()).exp().matrix())};
        };
        panel.add({"evidence", "Evidence", Role::Likelihood, curve(evidence)});
        if (average_ && !isLocked(scene, spec.name)) {
            const double median =
                scene[own::hyperpriorMedian] > 0 ? scene[own::hyperpriorMedian] : scene.number(spec.name);
            const Vector prior = -0.5 * ((toVector(grid) / median).array().log() / scene[param::hyperpriorSd]).square();
            panel.add({"prior", "Hyperprior", Role::Prior, curve(prior)});
            panel.add({"posterior", "Posterior", Role::Posterior, curve(prior + evidence)});
            const Numbers drawn = drawnPlaces(scene).x;
            panel.add({"draws", "Samples", Role::Posterior, Points{drawn, Numbers(drawn.size(), 0.03), Glyph::Tick}});
        }
        addEvidenceHandle(panel, scene, {spec});
        return panel;
    }

    std::vector<Metric> metrics(const Scene& scene) const {
        const GpEvidence& evidence = fit_.posterior->evidence();
        std::vector<Metric> metrics{{isSparse() ? "Evidence bound" : "Log evidence", evidence.total(),
                                     "ln p(y | X): the sum of the terms beside it.", 2}};
        if (estimatesScales(scene)) {
            metrics.front().help = "ln p(y | X) at the most probable scales.";
        } else {
            metrics.push_back(
                {"Fit", evidence.fit, "−½ yᵀK_y⁻¹y: higher when the data look like the prior's samples.", 2});
            metrics.push_back({"Complexity", evidence.complexity,
                               "−½ ln |K_y|: lower when the prior spreads itself over more data sets.", 2});
            if (isSparse()) {
                metrics.push_back({"Trace", evidence.slack,
                                   "The penalty for the variance that the inducing points do not explain.", 2});
            }
            metrics.push_back({"Constant", evidence.constant, "−(n/2) ln 2π, which no parameter changes.", 2});
        }
        if (error_) {
            metrics.push_back(*error_);
        }
        return metrics;
    }

    struct OnGrid {
        Marginals marginals;
        Matrix functions;  ///< Sampled, on every second place.
        std::optional<Band> meanRange;
    };

    OnGrid onGrid(const Scene& scene, Interval range) const {
        const Numbers grid = plotGrid(scene, range);
        if (fit_.isAverage()) {
            return {model().marginals(toVector(grid)), drawsOf(scene, model()).values};
        }
        const GpPosterior& posterior = *fit_.posterior;
        if (fit_.problem.y.size() <= fit_.problem.fewRows) {
            auto [marginals, functions] = posterior.marginalsAndDraws(toVector(grid), 2, drawSource(scene));
            return {std::move(marginals), std::move(functions)};
        }
        const auto marginalsAt = [&](const Inputs& at) { return posterior.marginals(at); };
        Marginals marginals = marginalsAt(toVector(grid));
        if (auto envelope = envelopeOf(scene, grid, marginals, {posterior.prior().kernel, marginalsAt, &posterior})) {
            // Sampled functions with more detail than the grid would be drawn as other, smoother ones.
            return {std::move(envelope->marginals), Matrix(), std::move(envelope->meanRange)};
        }
        return {std::move(marginals), scene[param::draws] == 0 ? Matrix() : drawsOf(scene, model()).values};
    }

    Prediction plainPrediction(const Scene& scene) const {
        Prediction prediction{.model = model(),
                              .role = beliefRole(scene),
                              .alarm = alarm_.value_or(""),
                              .title = estimatesScales(scene) ? Estimates::title : ""};
        if (hasOneInput(scene) && (shows(scene, predictionSpec) || shows(scene, panels::joint))) {
            const Interval range = inputAxis(scene).range;
            const auto& [marginals, functions, meanRange] =
                onGrid_({range, targetAxis(scene).range, scene[param::level], scene[param::draws], scene.view.phase},
                        [&] { return onGrid(scene, range); });
            prediction.draws = Draws(coarseGrid(scene, range), functions);
            prediction.marginals = marginals;
            prediction.meanRange = meanRange;
        }
        return prediction;
    }

    void addOverlays(const Scene& scene, Prediction& prediction) const {
        if (hasSeveralInputs(scene) || !shows(scene, predictionSpec)) {
            return;
        }
        prediction.overlays = priorOverlay(scene, prior_, prediction.draws.x);
        if (!average_ && scene[param::seen] < manyRows && showsUpdate(scene, static_cast<double>(scene.data->size()))) {
            append(prediction.overlays, previousOverlay(scene, fit_.beforeNewest(scene)));
        }
    }

    Panel evidencePanel(const Scene& scene) const {
        Panel panel = landscape_.panel(scene);
        if (average_) {
            panel.marks.insert(panel.marks.end() - 1, {"draws", "Samples", Role::Approximation, drawnPlaces(scene)});
        }
        return panel;
    }

    GpFit fit_;
    std::optional<Inferences> average_;
    ExactGp prior_;
    std::optional<Metric> error_;
    std::optional<std::string> alarm_;
    EvidenceLandscape landscape_;
    /// By both ranges, the level, the number of draws and their phase, so that moving a probe projects nothing again.
    mutable Memo<std::tuple<Interval, Interval, double, int, double>, OnGrid> onGrid_;
    mutable Memo<Interval, Vector> alongLength_;  // the log evidence, by the length panel's range
};

/// Estimates the scales that are not set, and then runs the scene with them. A slow estimate is a step of its own,
/// before which the plot shows a first fit to some of the rows, and says so.
class GpRun final : public Run {
public:
    GpRun(const Scene& scene, const GpRun* previous) : scene_(scene) {
        if (estimatesScales(scene) && previous != nullptr && previous->hasEstimateFor(scene)) {
            estimate_ = previous->estimate_;
        } else if (estimatesScales(scene) && isQuickToEstimate(scene)) {
            estimate_ = estimateOf(scene);
        } else if (estimatesScales(scene)) {
            return;
        }
        solve(scene, previous != nullptr ? previous->solved_.get() : nullptr);
    }

    Stage stage(const Scene& scene) const override {
        return solved_ ? solved_->stage(estimates_.appliedTo(scene)) : Stage::Fitting;
    }

    void step(const Scene& scene) override {
        if (solved_) {
            return solved_->step(estimates_.appliedTo(scene));
        }
        if (!estimate_) {
            estimate_ = estimateOf(scene);
        }
        solve(scene, nullptr);
    }

    Report present(const Scene& scene) const override {
        if (!solved_) {
            return firstLook(scene);
        }
        Report report = solved_->present(estimates_.appliedTo(scene));
        append(report.metrics, estimates_.metrics);
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        return solved_ ? concatenated(solved_->results(estimates_.appliedTo(scene), at), estimates_.results())
                       : Results{};
    }

    std::vector<std::string> notices() const override {
        return solved_ ? solved_->notices() : std::vector<std::string>{};
    }

private:
    bool hasEstimateFor(Scene scene) const {
        scene.set(param::seen(scene_[param::seen]));
        return estimate_ && sameFit(scene_, scene);
    }

    void solve(const Scene& scene, const SolvedRun* previous) {
        if (estimate_) {
            Parameters values = parametersOf(estimate_->mode);
            if (unusedInputs(scene) > 0) {
                values.erase(param::gp::inputScales.name);
            }
            estimates_ = Estimates(scene, values);
        }
        solved_ = std::make_unique<SolvedRun>(estimates_.appliedTo(scene), estimate_, previous);
    }

    Report firstLook(const Scene& scene) const {
        const GpFit fit = GpFit::ofSomeRows(scene);
        Report report;
        addPrediction(report, scene,
                      {.model = fit.model(),
                       .role = beliefRole(scene),
                       .alarm = "This is a rough first fit. The scales are being estimated…"});
        addKernelPanels(report, scene, ExactGp(fit.setting.prior, Inputs(0, 1), Vector()), *fit.posterior, {});
        addPanel(report, scene, relevanceSpec, [&] { return relevancePanel(scene, fit.model()); });
        for (const PanelSpec& spec : {panels::evidence, sliceSpec, panels::length, panels::distances, panels::unseen}) {
            addPanel(report, scene, spec, [&] { return notePanel(spec, "Estimating…"); });
        }
        return report;
    }

    Scene scene_;
    std::optional<GpEstimate> estimate_;
    Estimates estimates_;
    std::unique_ptr<SolvedRun> solved_;  // null until the estimate is ready
};

}  // namespace

std::unique_ptr<Run> start(const Scene& scene, const Run* previous) {
    return isConjugate(scene) ? starts<GpRun>(scene, previous) : startLatentGp(scene, previous);
}

}  // namespace credence::labs::gp
