#include "core/kit/kit.h"
#include "core/models/conjugate.h"

namespace credence::labs::mean {
namespace {

namespace own {

const Param<double> priorMean({"prior_mean", "Prior mean", "μ_0", "Where μ is thought to be before any data."}, -2.5,
                              {.group = group::prior, .followsData = true});
const Param<double> priorSd({"prior_sd", "Prior standard deviation", "σ_0", "How unsure that guess is."}, 0.9,
                            {.scale = Scale::Log, .group = group::prior, .followsData = true});
const Param<double> noiseSd({"noise_sd", "Noise", "σ_y", "The scatter that the model assumes about μ."}, 1.5,
                            {.scale = Scale::Log, .group = group::likelihood, .followsData = true});

}  // namespace own

namespace panels {

const PanelSpec belief{"belief", "Belief", "Prior, likelihood and posterior, with the MLE and the MAP.",
                       "Belief about the mean",
                       "The prior, the likelihood and the posterior of the mean, above the observations."};
const PanelSpec predictive{"predictive", "Predictive", "The predictive distribution beside the plug-in one.",
                           "The next observation",
                           "The predictive distribution, beside the narrower one that takes the MAP for the truth."};

}  // namespace panels

class MeanRun final : public Run {
public:
    explicit MeanRun(const Scene& scene)
        : prior_{scene[own::priorMean], scene[own::priorSd]},
          noiseSd_(scene[own::noiseSd]),
          posterior_(after(seenPart(scene, scene.data->y()))) {}

    Report present(const Scene& scene) const override {
        return {.panels = {beliefPanel(scene), predictivePanel(scene)},
                .metrics = {{"Weight of the data", posterior_.dataWeight,
                             "The sample mean's share of the posterior mean; the prior mean has the rest.", 2},
                            {"Log evidence", posterior_.logEvidence, "ln p(observations) under the prior.", 2}}};
    }

    Results results(const Scene& /*scene*/, const Places& /*at*/) const override {
        return {{"posterior_mean", posterior_.belief.mean},
                {"posterior_sd", posterior_.belief.sd},
                {"predictive_sd", posterior_.predictive.sd},
                {"log_evidence", posterior_.logEvidence}};
    }

private:
    MeanPosterior after(std::span<const double> observations) const { return {prior_, noiseSd_, observations}; }

    static bool showsTruth(const Scene& scene) { return scene[param::showTruth] && isSynthetic(scene); }

    /// A density panel with room below 0 for the rug.
    static Panel rugPanel(const Scene& scene, Panel panel, double peak) {
        panel.x.range = holding(scene.data->frame.y, scene.data->y());
        panel.y = {"Density", densityRange(peak)};
        panel.y.range.low = -0.09 * panel.y.range.high;
        panel = framed(scene, std::move(panel));
        panel.data = {
            .kind = DataBinding::Kind::Rug, .rugHeight = panel.y.range.at(0.04), .nextRow = scene[param::seen]};
        return panel;
    }

    static void addRug(Panel& panel, const Scene& scene) {
        const Numbers& y = scene.data->y();
        addRows(panel, scene, Glyph::Tick, [&](int from, int to) {
            return Points{{y.begin() + from, y.begin() + to}, Numbers(to - from, panel.data.rugHeight)};
        });
    }

    Panel beliefPanel(const Scene& scene) const {
        Panel panel = rugPanel(scene, panels::belief.with({.x = {"μ, the mean of " + scene.data->target.name}}),
                               after(scene.data->y()).belief.peak());
        const auto seen = seenPart(scene, scene.data->y());
        const bool update = showsUpdate(scene, static_cast<double>(scene.data->size()));
        const std::size_t earlier = update ? seen.size() - 1 : 0;
        const Normal& belief = posterior_.belief;
        const Interval range = panel.x.range;
        panel.readout = "μ = " + meanAndSpread(belief.mean, belief.sd);

        panel.add({"interval", levelText(scene) + " for μ", seen.empty() ? Role::Prior : Role::Posterior,
                   shadedUnder([&](double x) { return belief.density(x); },
                               around(belief.mean, centralZ(scene[param::level]) * belief.sd))});
        panel.add({"prior", update ? "Prior (last posterior)" : "Prior", Role::Prior,
                   normalCurve(after(seen.first(earlier)).belief, range)});
        if (!seen.empty()) {
            const auto fresh = seen.subspan(earlier);
            const Normal likelihood{meanOf(fresh), noiseSd_ / std::sqrt(fresh.size())};
            panel.add({"likelihood", update ? "Likelihood of the newest" : "Likelihood (scaled)", Role::Likelihood,
                       normalCurve(likelihood, range)});
            panel.add({"posterior", "Posterior", Role::Posterior, normalCurve(belief, range)});
            panel.add({"mle", "MLE", Role::Likelihood, Rule{meanOf(seen), Stroke::Dotted}});
            panel.add({"map", "MAP", Role::Posterior, Rule{belief.mean}});
        }
        if (showsTruth(scene)) {
            panel.add({"truth", "Truth", Role::Truth, Rule{scene[param::trueMean]}});
        }
        if (!update) {
            panel.handles.push_back(peakHandle(prior_, panel, own::priorMean, own::priorSd));
        }
        addRug(panel, scene);
        return panel;
    }

    Panel predictivePanel(const Scene& scene) const {
        const Normal plugIn{posterior_.belief.mean, noiseSd_};
        const Normal& predictive = posterior_.predictive;
        Panel panel = rugPanel(scene,
                               panels::predictive.with({.readout = meanAndSpread(predictive.mean, predictive.sd),
                                                        .x = {scene.data->target.name}}),
                               plugIn.peak());
        if (showsTruth(scene) && scene[param::dataNoiseSd] > 0) {
            panel.add(
                {"truth", "Truth", Role::Truth,
                 normalCurve({scene[param::trueMean], scene[param::dataNoiseSd]}, panel.x.range, Stroke::Dashed)});
        }
        panel.add({"plug_in", "Plug-in (noise only)", Role::Noise, normalCurve(plugIn, panel.x.range)});
        panel.add({"predictive", "Predictive", Role::Posterior, normalCurve(predictive, panel.x.range)});
        addRug(panel, scene);
        return panel;
    }

    Normal prior_;
    double noiseSd_;
    MeanPosterior posterior_;
};

ParamSpecs parameters(const Scene& scene) {
    const Interval range = scene.data ? scene.data->frame.y : Interval{};
    const Interval spreads{range.span() / 200, range.span()};
    return paramList(dataParameters(scene), own::priorMean.over(range), own::priorSd.over(spreads),
                     own::noiseSd.over(spreads), param::showTruth.startingAt(false).when(isSynthetic(scene)),
                     param::showUpdate, param::level, param::seed);
}

PythonFormulas formulas(const Scene& scene) {
    const bool update = showsUpdate(scene, static_cast<double>(scene.data->size()));
    return {fmt::format(R"(y = {}
prior_mean, prior_sd, noise_sd = {}, {}, {}
earlier = {}  # the points that the prior curve already holds


def normal(mean: float, sd: float) -> Callable:
    return lambda x: np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))


def belief(y: np.ndarray) -> tuple[float, float]:
    precision = prior_sd**-2 + len(y) / noise_sd**2
    return (prior_mean / prior_sd**2 + y.sum() / noise_sd**2) / precision, precision**-0.5


posterior_mean, posterior_sd = belief(y)
posterior = normal(posterior_mean, posterior_sd)
)",
                        pythonArray(seenPart(scene, scene.data->y())), scene[own::priorMean], scene[own::priorSd],
                        scene[own::noiseSd], update ? scene[param::seen] - 1 : 0),
            {{"belief/interval", "under(posterior)"},
             {"belief/posterior", "posterior"},
             {"belief/prior", "normal(*belief(y[:earlier]))"},
             {"belief/likelihood", "normal(y[earlier:].mean(), noise_sd / np.sqrt(len(y) - earlier))"},
             {"predictive/plug_in", "normal(posterior_mean, noise_sd)"},
             {"predictive/predictive", "normal(posterior_mean, np.hypot(posterior_sd, noise_sd))"}}};
}

Parameters defaultsForData(const Scene& scene) {
    if (hasToyScale(scene)) {
        return {};
    }
    const Interval range = scene.data->frame.y;
    const double sd = sdOf(scene.data->y());
    return {own::priorMean(range.centre()), own::priorSd(roundToDigits(range.span() / 6, 2)),
            own::noiseSd(roundToDigits(sd > 0 ? sd : range.span() / 10, 2))};
}

void migrate(Scene& scene, int format) {
    if (format > 1) {
        return;
    }
    scene.parameters.insert(param::showTruth(true));
    // With other than synthetic data, the prior suited the data then too.
    if (namesSyntheticData(scene)) {
        scene.parameters.insert({{"prior_mean", -1.0}, {"prior_sd", 1.3}});
    }
}

}  // namespace

Lab lab() {
    return {
        .name = "mean",
        .title = "A Gaussian mean",
        .section = "Foundations",
        .summary = "The posterior mean lies between the prior's and the data's, nearer to whichever is more precise.",
        .hint = "Click to add an observation, or drag the prior's peak.",
        .data = schema::values,
        .timeline = {param::seen.name, "points"},
        .results = {{"posterior_mean", "The mean of μ."},
                    {"posterior_sd", "The standard deviation of μ."},
                    {"predictive_sd", "The standard deviation of the next observation."},
                    {"log_evidence", "ln p(y); 0 with no data."}},
        .panels = {panels::belief, panels::predictive},
        .migrate = migrate,
        .parameters = parameters,
        .start = starts<MeanRun>,
        .revising = {.defaultsForData = defaultsForData},
        .scripting = {.formulas = formulas}};
}

}  // namespace credence::labs::mean
