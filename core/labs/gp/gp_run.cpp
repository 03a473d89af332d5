#include "evidence_landscape.h"
#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

/// Where the user put them, or else spread evenly through the distinct x of all rows. For several inputs, at some of
/// the rows.
Inputs inducingPlaces(const Scene& scene) {
    const Index inputs = std::ssize(scene.data->inputs);
    if (scene[own::inducing] == 0) {
        return {};
    }
    if (const Numbers& given = scene[own::inducingAt]; !given.empty()) {
        return toVector(given).reshaped(inputs, std::ssize(given) / inputs).transpose();
    }
    if (inputs > 1) {
        return inputsOf(scene.data->select(sampleRows(scene.data->size(), scene[own::inducing])));
    }
    Numbers distinct = scene.data->x();
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    const auto count = std::min(scene[own::inducing], static_cast<int>(distinct.size()));
    return toVector(mapped(evenGrid({0, static_cast<double>(distinct.size()) - 1}, count),
                           [&](const double rank) { return distinct[std::lround(rank)]; }));
}

class GpRun final : public Run {
public:
    GpRun(const Scene& scene, const GpRun* previous)
        : setting_(usedSettingOf(scene)),
          problem_(setting_.scaled(gpProblemOf(scene))),
          posterior_(fitted(previous)),
          point_(setting_.restored(posterior_)),
          prior_(posterior_->prior(), Inputs(0, 1), Vector()),
          error_(trainingError(posterior_->residuals())),
          landscape_(previous != nullptr ? previous->landscape_ : EvidenceLandscape{}) {
        if (averages(scene)) {
            average_.emplace(scene, averagedSpace(scene).modelOf(gpProblemOf(scene)), point_,
                             posterior_->support().rows());
        }
    }

    Stage stage(const Scene& scene) const override {
        return average_ && !average_->done()                                   ? Stage::Fitting
               : shows(scene, panels::evidence) && !landscape_.finished(scene) ? Stage::Filling
                                                                               : Stage::Done;
    }

    void step(const Scene& scene) override {
        stage(scene) == Stage::Fitting ? average_->advance() : landscape_.advance(scene, problem_);
    }

    Report present(const Scene& scene) const override {
        Report report{.metrics = average_ ? average_->metrics() : metrics()};
        Prediction prediction = average_ ? average_->prediction(scene) : pointPrediction(scene);
        addOverlays(scene, prediction);
        addPrediction(report, scene, prediction);
        addKernelPanels(report, scene, prior_, *posterior_, average_ ? Draws() : prediction.draws);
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
            results.emplace_back("sd_as_set", toNumbers(point_->marginals(placesOf(scene, at)).epistemicSd()));
        }
        results.emplace_back("log_evidence", posterior_->evidence().total() + 0.0);  // −0 becomes 0
        results.emplace_back("data_fit", posterior_->evidence().fit + 0.0);
        results.emplace_back("complexity", posterior_->evidence().complexity + 0.0);
        results.emplace_back("jitter", posterior_->jitter());
        return results;
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> notices = average_ ? average_->notices() : std::vector<std::string>{};
        if (posterior_->jitter() > 0) {
            notices.push_back(
                fmt::format("The covariance was singular, so a jitter of {} was added to the noise variance.",
                            formatNumber(posterior_->jitter(), 2)));
        } else if (const auto notice = posterior_->roundingNotice()) {
            notices.push_back(*notice);
        }
        if (isSparse() && static_cast<std::size_t>(problem_.y.size()) >= rowsForInducing) {
            notices.push_back(fmt::format("{} are summarised by {}, so the evidence is a lower bound.",
                                          counted(problem_.y.size(), "row"),
                                          counted(problem_.inducing.rows(), "inducing point")));
        }
        return notices;
    }

private:
    static constexpr Index lengthRows = 150;

    const Predictive& model() const { return average_ ? average_->model() : *point_; }

    GpLogSpace averagedSpace(const Scene& scene) const {
        std::vector<bool> free = gpFreeValues(scene);
        free.back() = free.back() && !isSparse();
        const std::size_t slot = acrossSlot(setting_.prior.kernel.expression());
        const bool moved = free[slot] && scene[own::hyperpriorMedian] > 0;
        return {{moved ? withLength(scene[own::hyperpriorMedian]) : setting_.prior, setting_.scales}, free};
    }

    GpPrior withLength(double length) const {
        GpPrior prior = setting_.prior;
        Numbers values = prior.kernel.values();
        values[acrossSlot(prior.kernel.expression())] = length;
        prior.kernel = Kernel(prior.kernel.expression(), values);
        return prior;
    }

    Points drawnPlaces(const Scene& scene) const {
        const GpLogSpace space = averagedSpace(scene);
        return EvidenceLandscape::placesOf(mapped(toRows(average_->points().transpose()), [&](const Numbers& point) {
            return space.settingAt(toVector(point)).prior;
        }));
    }

    Panel lengthPanel(const Scene& scene) const {
        constexpr int places = 121;
        const ParamSpec spec = evidenceAxes(scene).front();
        Panel panel = panels::length.framed(scene, {.x = axisOfScale(spec), .y = {"Relative", {0, 1.3}}});
        const Numbers grid = mapped(evenGrid({0, 1}, places), [&](double share) { return panel.x.at(share); });
        const Vector& evidence = alongLength_(panel.x.range, [&] {
            const GpProblem sample = problem_.sampled(lengthRows);
            return toVector(mapped(grid, [&](double at) { return sample.fit(withLength(at))->evidence().total(); }));
        });
        if (problem_.y.size() > lengthRows) {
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
            panel.add({"draws", "Draws", Role::Posterior, Points{drawn, Numbers(drawn.size(), 0.03), Glyph::Tick}});
        }
        addEvidenceHandle(panel, scene, {spec});
        return panel;
    }

    std::shared_ptr<const GpPosterior> fitted(const GpRun* previous) const {
        const GpPrior& prior = setting_.prior;
        const auto* exact = previous != nullptr && !isSparse() && problem_.errors.size() == 0
                                ? dynamic_cast<const ExactGp*>(previous->posterior_.get())
                                : nullptr;
        std::shared_ptr<const GpPosterior> updated =
            exact != nullptr ? exact->withOneMore(prior, problem_.x, problem_.y) : nullptr;
        if (!updated) {
            return problem_.fit(prior);
        }
        beforeNewest_ = exact->prior().mean == prior.mean ? previous->posterior_ : nullptr;
        return updated;
    }

    bool isSparse() const { return problem_.inducing.rows() > 0; }

    std::vector<Metric> metrics() const {
        const GpEvidence& evidence = posterior_->evidence();
        std::vector<Metric> metrics{
            {isSparse() ? "Evidence bound" : "Log evidence", evidence.total(),
             "ln p(y | X): the sum of the terms beside it.", 2},
            {"Fit", evidence.fit, "−½ yᵀK_y⁻¹y: higher when the data look like the prior's draws.", 2},
            {"Complexity", evidence.complexity, "−½ ln |K_y|: lower when the prior spreads itself over more data sets.",
             2}};
        if (isSparse()) {
            metrics.push_back({"Trace", evidence.slack, "The price of the variance that the inducing points miss.", 2});
        }
        metrics.push_back({"Constant", evidence.constant, "−(n/2) ln 2π, which no parameter changes.", 2});
        if (error_) {
            metrics.push_back(*error_);
        }
        return metrics;
    }

    Prediction pointPrediction(const Scene& scene) const {
        Prediction prediction{.model = *point_, .role = beliefRole(scene)};
        if (hasOneInput(scene) && (shows(scene, predictionSpec) || shows(scene, panels::joint))) {
            const Interval range = inputAxis(scene).range;
            const auto& [marginals, functions] = onGrid_({range, scene[param::draws], scene.view.phase}, [&] {
                return posterior_->marginalsAndDraws(toVector(plotGrid(scene, range)), 2, drawSource(scene));
            });
            prediction.draws = Draws(coarseGrid(scene, range), functions);
            prediction.marginals = marginals;
        }
        return prediction;
    }

    void addOverlays(const Scene& scene, Prediction& prediction) const {
        if (hasSeveralInputs(scene) || !shows(scene, predictionSpec)) {
            return;
        }
        prediction.overlays = priorOverlay(scene, prior_, prediction.draws.x);
        if (!average_ && showsUpdate(scene, static_cast<double>(scene.data->size()))) {
            if (!beforeNewest_) {
                std::vector<std::size_t> earlier(problem_.y.size() - 1);
                std::iota(earlier.begin(), earlier.end(), 0);
                beforeNewest_ = problem_.select(earlier).fit(posterior_->prior());
            }
            append(prediction.overlays, previousOverlay(scene, *beforeNewest_));
        }
    }

    Panel evidencePanel(const Scene& scene) const {
        Panel panel = landscape_.panel(scene);
        if (average_) {
            panel.marks.insert(panel.marks.end() - 1, {"draws", "Draws", Role::Approximation, drawnPlaces(scene)});
        }
        return panel;
    }

    GpSetting setting_;
    GpProblem problem_;                                        // as the kernel sees it
    mutable std::shared_ptr<const GpPosterior> beforeNewest_;  // null until it is known
    std::shared_ptr<const GpPosterior> posterior_;
    std::shared_ptr<const Predictive> point_;
    std::optional<Inferences> average_;
    ExactGp prior_;
    std::optional<Metric> error_;
    EvidenceLandscape landscape_;
    /// By the range, the number of draws and their phase, so that moving a probe projects nothing again.
    mutable Memo<std::tuple<Interval, int, double>, std::pair<Marginals, Matrix>> onGrid_;
    mutable Memo<Interval, Vector> alongLength_;  // the log evidence, by the length panel's range
};

}  // namespace

bool isConjugate(const Scene& scene) {
    return scene[param::likelihood] == FamilyName::Gaussian && (!usesErrors(scene) || scene[own::inducing] == 0);
}

bool averages(const Scene& scene) {
    return isConjugate(scene) && asksForAverage(scene);
}

Index unusedInputs(const Scene& scene) {
    const Index used = scene[own::usedInputs];
    return used == 0 ? 0 : std::max<Index>(0, std::ssize(scene.data->inputs) - used);
}

GpSetting usedSettingOf(const Scene& scene) {
    GpSetting setting = gpSettingOf(scene);
    setting.scales.tail(unusedInputs(scene)) *= unusedScale;
    return setting;
}

GpProblem gpProblemOf(const Scene& scene) {
    GpProblem problem = gpRowsOf(scene);
    problem.inducing = inducingPlaces(scene);
    return problem;
}

void addInducingPoints(Report& report, const Scene& scene) {
    if (scene[own::inducing] == 0 || hasSeveralInputs(scene) || !shows(scene, predictionSpec)) {
        return;
    }
    Panel& panel = report.panels.front();
    const Numbers places = toNumbers(inducingPlaces(scene));
    const double height = panel.y.range.at(0.025);
    panel.add({"inducing", "Inducing points", Role::Approximation,
               Points{places, Numbers(places.size(), height), Glyph::Triangle}, Part::InducingPoints});
    for (std::size_t i = 0; i < places.size(); ++i) {
        panel.handles.push_back({.name = "inducing_" + std::to_string(i),
                                 .x = places[i],
                                 .y = height,
                                 .drawn = false,
                                 .context = {{"index", {static_cast<double>(i)}}}});
    }
}

std::unique_ptr<Run> start(const Scene& scene, const Run* previous) {
    return isConjugate(scene) ? starts<GpRun>(scene, previous) : startLatentGp(scene, previous);
}

}  // namespace credence::labs::gp
