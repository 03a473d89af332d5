#include "evidence_landscape.h"
#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

/// Where the user put them, or else spread evenly through the distinct x of all rows.
Numbers inducingPlaces(const Scene& scene) {
    if (scene[own::inducing] == 0) {
        return {};
    }
    if (!scene[own::inducingAt].empty()) {
        return scene[own::inducingAt];
    }
    Numbers distinct = scene.data->x();
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    const auto count = std::min(scene[own::inducing], static_cast<int>(distinct.size()));
    return mapped(evenGrid({0, static_cast<double>(distinct.size()) - 1}, count),
                  [&](const double rank) { return distinct[std::lround(rank)]; });
}

void addInducingPoints(Panel& panel, const Numbers& places) {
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

class GpRun final : public Run {
public:
    GpRun(const Scene& scene, const GpRun* previous)
        : problem_(gpProblemOf(scene)),
          posterior_(fitted(scene, previous)),
          prior_(posterior_->prior(), Inputs(0, 1), Vector()),
          error_(trainingError(posterior_->residuals())),
          landscape_(previous != nullptr ? previous->landscape_ : EvidenceLandscape{}) {}

    Stage stage(const Scene& scene) const override {
        return shows(scene, panels::evidence) && !landscape_.finished(scene) ? Stage::Filling : Stage::Done;
    }

    void step(const Scene& scene) override { landscape_.advance(scene, problem_); }

    Report present(const Scene& scene) const override {
        const Interval range = inputAxis(scene).range;
        const bool sampled = shows(scene, predictionSpec) || shows(scene, panels::joint);
        const auto& [marginals, functions] =
            onGrid_({range, sampled ? scene[param::draws] : -1, scene.view.phase}, [&] {
                return posterior_->marginalsAndDraws(sampled ? toVector(plotGrid(scene, range)) : Vector(), 2,
                                                     drawSource(scene));
            });
        const Draws draws(coarseGrid(scene, range), functions);
        Report report{.metrics = metrics()};
        addPanel(report, scene, predictionSpec, [&] { return mainPanel(scene, marginals, draws); });
        addPanel(report, scene, panels::kernel, [&] { return kernelPanel(scene, prior_.prior().kernel); });
        addPanel(report, scene, panels::covariance, [&] { return covariancePanel(scene, prior_, *posterior_); });
        addPanel(report, scene, panels::joint, [&] { return jointPanel(scene, prior_, *posterior_, draws); });
        addPanel(report, scene, panels::terms, [&] { return termPanels(scene, *posterior_); });
        addPanel(report, scene, panels::evidence, [&] { return landscape_.panel(scene); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, *posterior_, beliefRole(scene)); });
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results = predictionResults(scene, *posterior_, at);
        results.emplace_back("log_evidence", posterior_->evidence().total() + 0.0);  // −0 becomes 0
        results.emplace_back("data_fit", posterior_->evidence().fit + 0.0);
        results.emplace_back("complexity", posterior_->evidence().complexity + 0.0);
        results.emplace_back("jitter", posterior_->jitter());
        return results;
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> notices;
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
    std::shared_ptr<const GpPosterior> fitted(const Scene& scene, const GpRun* previous) const {
        const GpPrior prior = gpPriorOf(scene);
        const auto* exact =
            previous != nullptr && !isSparse() ? dynamic_cast<const ExactGp*>(previous->posterior_.get()) : nullptr;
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
            {"Fit", evidence.fit, "−½ yᵀC⁻¹y: higher when the data look like the prior's draws.", 2},
            {"Complexity", evidence.complexity, "−½ ln |C|: lower when the prior spreads itself over more data sets.",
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

    Panel mainPanel(const Scene& scene, const Marginals& marginals, const Draws& draws) const {
        Prediction prediction{.model = *posterior_, .role = beliefRole(scene), .draws = draws, .marginals = marginals};
        prediction.overlays = priorOverlay(scene, prior_, draws.x);
        if (showsUpdate(scene, static_cast<double>(scene.data->size()))) {
            const Index earlier = problem_.y.size() - 1;
            if (!beforeNewest_) {
                beforeNewest_ = GpProblem{problem_.x.topRows(earlier), problem_.y.head(earlier), problem_.inducing}.fit(
                    posterior_->prior());
            }
            append(prediction.overlays, previousOverlay(scene, *beforeNewest_));
        }
        Panel panel = predictionPanel(scene, std::move(prediction));
        if (shows(scene, panels::joint)) {
            addProbe(panel, scene, own::probe2);
        }
        if (isSparse()) {
            addInducingPoints(panel, toNumbers(problem_.inducing));
        }
        return panel;
    }

    GpProblem problem_;
    mutable std::shared_ptr<const GpPosterior> beforeNewest_;  // null until it is known
    std::shared_ptr<const GpPosterior> posterior_;
    ExactGp prior_;
    std::optional<Metric> error_;
    EvidenceLandscape landscape_;
    /// By the range, the number of draws and their phase, so that moving a probe projects nothing again.
    mutable Memo<std::tuple<Interval, int, double>, std::pair<Marginals, Matrix>> onGrid_;
};

}  // namespace

double gpPriorMean(const Scene& scene, std::size_t rows) {
    return scene[own::priorMean] == PriorMean::Data ? meanOf(std::span(scene.data->y()).first(rows)) : 0;
}

GpPrior gpPriorOf(const Scene& scene) {
    // Before the first point the mean is that of all rows, so that the prior is seen where the data will be.
    const std::size_t rows = scene[param::seen] > 0 ? scene[param::seen] : scene.data->size();
    return {.kernel = kernelOf(scene), .noiseSd = scene[own::noiseSd], .mean = gpPriorMean(scene, rows)};
}

GpProblem gpProblemOf(const Scene& scene) {
    return {seenInputs(scene), seenTargets(scene), toVector(inducingPlaces(scene))};
}

std::unique_ptr<Run> start(const Scene& scene, const Run* previous) {
    return starts<GpRun>(scene, previous);
}

}  // namespace credence::labs::gp
