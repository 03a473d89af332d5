#include "core/labs/gp/gp_run.h"

#include <fmt/format.h>

#include "core/base/memo.h"
#include "core/base/text.h"
#include "core/labs/common/regression.h"
#include "core/labs/gp/evidence_landscape.h"
#include "core/labs/gp/kernel_panels.h"
#include "core/labs/gp/kernel_parameters.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

/// Where the user put them, or else spread evenly through the distinct x of all rows.
Numbers inducingPlaces(const Scene& scene) {
    if (scene.number("inducing") == 0) {
        return {};
    }
    if (!scene.list("inducing_at").empty()) {
        return scene.list("inducing_at");
    }
    Numbers distinct = scene.data->x();
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    const auto count = static_cast<int>(std::min(scene.number("inducing"), static_cast<double>(distinct.size())));
    Numbers places;
    for (const double rank : evenGrid({0, static_cast<double>(distinct.size()) - 1}, count)) {
        places.push_back(distinct[std::lround(rank)]);
    }
    return places;
}

void addInducingPoints(Panel& panel, const Numbers& places) {
    const double height = panel.y.range.at(0.025);
    panel.marks.push_back({"inducing", "Inducing points", Role::Approximation,
                           Points{places, Numbers(places.size(), height), Glyph::Triangle}});
    const auto shared = std::make_shared<const Numbers>(places);
    for (std::size_t i = 0; i < places.size(); ++i) {
        panel.handles.push_back({.name = "inducing_" + std::to_string(i),
                                 .x = places[i],
                                 .y = height,
                                 .drawn = false,
                                 .movedTo = [shared, i](double x, double /*y*/) {
                                     Numbers moved = *shared;
                                     moved[i] = x;
                                     return Parameters{{"inducing_at", moved}};
                                 }});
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
        return shows(scene, "evidence") && !landscape_.finished(scene) ? Stage::Filling : Stage::Done;
    }

    void step(const Scene& scene) override { landscape_.advance(scene, problem_); }

    Report present(const Scene& scene) const override {
        const Interval range = inputAxis(scene).range;
        const bool sampled = shows(scene, "prediction") || shows(scene, "joint");
        const auto& [marginals, functions] =
            onGrid_({range, sampled ? scene.integer("draws") : -1, scene.view.phase}, [&] {
                return posterior_->marginalsAndDraws(sampled ? toVector(plotGrid(scene, range)) : Vector(), 2,
                                                     drawSource(scene));
            });
        const Draws draws(coarseGrid(scene, range), functions);
        Report report{.metrics = metrics()};
        if (shows(scene, "prediction")) {
            report.panels.push_back(mainPanel(scene, marginals, draws));
        }
        if (shows(scene, "kernel")) {
            report.panels.push_back(kernelPanel(scene, prior_.prior().kernel));
        }
        if (shows(scene, "covariance")) {
            report.panels.push_back(covariancePanel(scene, prior_, *posterior_));
        }
        if (shows(scene, "joint")) {
            report.panels.push_back(jointPanel(scene, prior_, *posterior_, draws));
        }
        if (shows(scene, "terms")) {
            std::ranges::move(termPanels(scene, *posterior_), std::back_inserter(report.panels));
        }
        if (shows(scene, "evidence")) {
            report.panels.push_back(landscape_.panel(scene));
        }
        if (shows(scene, "slice")) {
            report.panels.push_back(slicePanel(scene, *posterior_, beliefRole(scene)));
        }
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
        if (scene.flag("show_prior")) {
            addOutline(prediction.overlays, scene, prior_, {"prior", levelText(scene) + " for f (prior)", Role::Prior});
            addDraws(prediction.overlays, Draws(prior_, scene, draws.x), {"prior_draws", "Prior draws", Role::Prior});
        }
        if (showsUpdate(scene, static_cast<double>(scene.data->size()))) {
            const Index earlier = problem_.y.size() - 1;
            if (!beforeNewest_) {
                beforeNewest_ = GpProblem{problem_.x.topRows(earlier), problem_.y.head(earlier), problem_.inducing}.fit(
                    posterior_->prior());
            }
            addOutline(prediction.overlays, scene, *beforeNewest_, {"previous", "Prior (last posterior)", Role::Prior});
        }
        Panel panel = predictionPanel(scene, std::move(prediction));
        if (shows(scene, "joint")) {
            addProbe(panel, scene, "probe_2", "x′");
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
    return scene.text("prior_mean") == "data" ? meanOf(std::span(scene.data->y()).first(rows)) : 0;
}

GpPrior gpPriorOf(const Scene& scene) {
    // Before the first point the mean is that of all rows, so that the prior is seen where the data will be.
    const std::size_t rows = scene.number("seen") > 0 ? scene.integer("seen") : scene.data->size();
    return {.kernel = kernelOf(scene), .noiseSd = scene.number("noise_sd"), .mean = gpPriorMean(scene, rows)};
}

GpProblem gpProblemOf(const Scene& scene) {
    return {seenInputs(scene), seenTargets(scene), toVector(inducingPlaces(scene))};
}

std::unique_ptr<Run> startGp(const Scene& scene, const Run* previous) {
    return std::make_unique<GpRun>(scene, dynamic_cast<const GpRun*>(previous));
}

}  // namespace credence
