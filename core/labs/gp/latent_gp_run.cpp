#include "core/inference/latent/latent_vi.h"
#include "core/inference/latent/site_gp.h"
#include "core/models/sampled.h"
#include "core/models/whitened_gp.h"
#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

/// The scene's GP over as few support points as stand for it, or over its inducing points.
struct Whitened {
    explicit Whitened(const Scene& scene)
        : Whitened(scene, usedSettingOf(scene), usedSettingOf(scene).scaled(gpProblemOf(scene))) {}

    Whitened(const Scene& scene, GpSetting of, const GpProblem& rows)
        : setting(std::move(of)),
          prior(setting.prior, rows.inducing.rows() > 0
                                   ? rows.inducing
                                   : WhitenedGp::supportAmong(setting.prior.kernel, rows.x, mostSupportPoints)),
          problem(latentProblemOf(scene, setting.prior.noiseSd, {})) {
        problem.design = prior.features(rows.x);
        problem.offset = setting.prior.mean;
        if (setting.prior.kernel.hasTypedMean()) {
            problem.rowOffsets = setting.prior.kernel.typedMeanAt(rows.x);
        }
        problem.weightsMatter = false;
        missed =
            rows.x.rows() == 0 ? 0 : 1 - problem.design.squaredNorm() / setting.prior.kernel.diagonal(rows.x).sum();
    }

    GpSetting setting;
    WhitenedGp prior;
    LatentProblem problem;
    double missed;  ///< The share of the prior variance at the rows that the support leaves out.
};

std::shared_ptr<const LatentModel> latentModelOf(const Scene& scene, const Whitened& whitened) {
    auto model = std::make_shared<LatentModel>(LatentModel{whitened.problem});
    model->predictive = [scene, setting = whitened.setting, prior = whitened.prior, family = whitened.problem.family](
                            const WeightBelief& gaussian, const Matrix& draws) {
        std::shared_ptr<const Predictive> f = std::make_shared<WhitenedGp>(
            prior.believing(draws.size() > 0 ? WeightBelief::exactly(0 * gaussian.mean) : gaussian));
        if (draws.size() > 0) {
            f = std::make_shared<Sampled>(f, std::bind_front(&WhitenedGp::features, prior), draws);
        }
        return observed(scene, setting.restored(f), draws.size() > 0, family);
    };
    return model;
}

/// Whether the rows are too many, or the kernel too detailed, for a linear model over a few support points. NUTS and
/// inducing points always take that model.
bool usesSites(const Scene& scene) {
    constexpr int mostWhitenedRows = 3000;
    if (scene[own::inducing] > 0 || scene[param::seen] <= mostSupportPoints ||
        std::ranges::count(inferencesOf(scene), Inference::Hmc) > 0) {
        return false;
    }
    const GpSetting setting = usedSettingOf(scene);
    return scene[param::seen] > mostWhitenedRows ||
           WhitenedGp::supportAmong(setting.prior.kernel, setting.scaled(gpRowsOf(scene)).x, mostSupportPoints)
                   .rows() == mostSupportPoints;
}

/// The rows' errors hold the likelihood's scales.
SiteProblem siteProblemOf(const Scene& scene) {
    const GpSetting setting = usedSettingOf(scene);
    const LatentProblem targets = latentProblemOf(scene, setting.prior.noiseSd, {});
    const GpProblem rows = setting.scaled({seenRows(scene), targets.y, Inputs(), targets.noiseSds, mostSupportPoints});
    return {rows.sorted(), setting.prior, targets.family};
}

std::shared_ptr<SiteGp> startSites(const Scene& scene, const SiteProblem& problem, Inference method) {
    return std::make_shared<SiteGp>(
        problem, method == Inference::Vi,
        [scene, setting = usedSettingOf(scene), family = problem.family](std::shared_ptr<const Predictive> f) {
            return observed(scene, setting.restored(std::move(f)), false, family);
        });
}

/// A fit without a closed form, by either route.
struct LatentGp {
    Inferences inferences;
    std::optional<std::string> alarm;
    /// The chosen method's belief about f, as the kernel sees the inputs.
    std::function<std::shared_ptr<const GpBelief>(const Inferences&)> belief;
};

LatentGp throughSites(const Scene& scene) {
    const SiteProblem problem = siteProblemOf(scene);
    const auto members = transformed(inferencesOf(scene), [&](Inference method) {
        return Inferences::Member{startSites(scene, problem, method), lookOf(method)};
    });
    const auto first = std::dynamic_pointer_cast<const SiteGp>(members.front().fitting);
    return {.inferences = {scene, members},
            .alarm = selfCheck(scene, *first->latent(), problem.rows, *problem.family),
            .belief = [first](const Inferences& /*inferences*/) { return first->latent(); }};
}

LatentGp throughSupport(const Scene& scene) {
    const Whitened whitened(scene);
    const auto latent = latentModelOf(scene, whitened);
    LatentGp fit{.inferences = {scene, latent}, .belief = [prior = whitened.prior](const Inferences& inferences) {
                     return std::make_shared<WhitenedGp>(prior.believing(inferences.belief().gaussian));
                 }};
    fit.alarm = whitened.missed > 0.01
                    ? fmt::format(
                          "{} stand for f and miss {:.0f}% of its prior variance at the data, so this fit is "
                          "smoother than the model.",
                          counted(latent->problem.weights(), "point"), 100 * whitened.missed)
                    : selfCheck(scene, *latent, seenRows(scene));
    return fit;
}

class LatentGpRun final : public Run {
public:
    LatentGpRun(const Scene& scene, const LatentGpRun* previous)
        : fit_(usesSites(scene) ? throughSites(scene) : throughSupport(scene)),
          prior_(std::make_shared<ExactGp>(gpPriorOf(scene), Inputs(0, 1), Vector())),
          evidence_(previous != nullptr ? previous->evidence_ : EvidenceGrid{}) {}

    Stage stage(const Scene& scene) const override {
        if (!fit_.inferences.done()) {
            return Stage::Fitting;
        }
        return shows(scene, panels::evidence) && !evidence_.finished(scene, evidenceAxes(scene)) ? Stage::Filling
                                                                                                 : Stage::Done;
    }

    void step(const Scene& scene) override {
        fit_.inferences.done() ? evidence_.advance(scene, evidenceAxes(scene), latentEvidence)
                               : fit_.inferences.advance();
    }

    Report present(const Scene& scene) const override {
        Report report{.metrics = fit_.inferences.metrics()};
        Prediction prediction = fit_.inferences.prediction(scene);
        // With inducing points that the user chose, the missed variance is the point of the picture.
        if (prediction.alarm.empty() && scene[own::inducing] == 0) {
            prediction.alarm = fit_.alarm.value_or("");
        }
        prediction.overlays = priorOverlay(scene, *observed(scene, prior_, false, familyOf(scene)), prediction.draws.x);
        addPrediction(report, scene, prediction);
        addKernelPanels(report, scene, *prior_, *fit_.belief(fit_.inferences),
                        hasLink(scene) ? Draws() : prediction.draws);
        addInducingPoints(report, scene);
        addPanel(report, scene, panels::evidence, [&] {
            Panel panel = evidence_.panel(scene, evidenceAxes(scene), panels::evidence);
            panel.readout = evidenceWords({.family = familyOf(scene)});
            return panel;
        });
        addPanel(report, scene, sliceSpec,
                 [&] { return slicePanel(scene, fit_.inferences.model(), beliefRole(scene)); });
        addPanel(report, scene, relevanceSpec, [&] { return relevancePanel(scene, fit_.inferences.model()); });
        addPanel(report, scene, panels::length, [&] { return notePanel(panels::length, "For Gaussian noise"); });
        addCheckPanels(report, scene, fit_.inferences.model());
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        return concatenated(predictionResults(scene, fit_.inferences.model(), at),
                            relevanceResults(scene, fit_.inferences.model()),
                            concatenated(fit_.inferences.results(), checkResults(scene, fit_.inferences.model())));
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> all = fit_.inferences.notices();
        if (fit_.alarm) {
            all.push_back(*fit_.alarm);
        }
        return all;
    }

private:
    LatentGp fit_;
    std::shared_ptr<const GpBelief> prior_;
    EvidenceGrid evidence_;
};

}  // namespace

std::unique_ptr<Run> startLatentGp(const Scene& scene, const Run* previous) {
    return starts<LatentGpRun>(scene, previous);
}

double latentEvidence(const Scene& scene) {
    if (const GpSetting setting = usedSettingOf(scene); setting.prior.kernel.expression().typed) {
        setting.prior.kernel.checkDefinite(setting.scaled(gpRowsOf(scene)).x, true);
    }
    if (!usesSites(scene)) {
        return approximateEvidence(Whitened(scene).problem);
    }
    const bool trustsLaplace = familyOf(scene)->isLogConcave();
    const auto fit = startSites(scene, siteProblemOf(scene), trustsLaplace ? Inference::Laplace : Inference::Vi);
    fit->finish();
    return trustsLaplace ? *fit->findings().logEvidence : *fit->findings().elbo;
}

}  // namespace credence::labs::gp
