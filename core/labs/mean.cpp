#include "core/base/text.h"
#include "core/labs/common/panels.h"
#include "core/math/statistics.h"
#include "core/models/conjugate.h"

namespace credence {
namespace {

class MeanRun final : public Run {
public:
    explicit MeanRun(const Scene& scene)
        : prior_{scene.number("prior_mean"), scene.number("prior_sd")},
          noiseSd_(scene.number("noise_sd")),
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

    static bool showsTruth(const Scene& scene) {
        return scene.flag("show_truth") && scene.text("dataset") == "gaussian";
    }

    /// A density panel with room below 0 for the rug.
    static Panel rugPanel(const Scene& scene, Panel panel, double peak) {
        const Dataset& data = *scene.data;
        const Interval extent = extentOf(data.y());
        panel.x.range = data.size() == 0 || data.frame.y.united(extent) == data.frame.y
                            ? data.frame.y
                            : data.frame.y.united(extent.padded(0.05)).rounded();
        panel.y = {"Density", densityRange(peak)};
        panel.y.range.low = -0.09 * panel.y.range.high;
        panel = framed(scene, std::move(panel));
        panel.data = {
            .kind = DataBinding::Kind::Rug, .rugHeight = panel.y.range.at(0.04), .nextRow = scene.integer("seen")};
        return panel;
    }

    static void addRug(Panel& panel, const Scene& scene) {
        const Numbers& y = scene.data->y();
        const int seen = scene.integer("seen");
        const auto rug = [&](std::ptrdiff_t from, std::ptrdiff_t to, Glyph glyph) {
            return Points{{y.begin() + from, y.begin() + to},
                          Numbers(to - from, panel.data.rugHeight),
                          glyph,
                          static_cast<int>(from)};
        };
        const std::string legend = scene.text("dataset") == "gaussian" ? "Synthetic data" : "Data";
        if (seen < std::ssize(y)) {
            panel.marks.push_back({"unseen", "Unseen", Role::Unseen, rug(seen, std::ssize(y), Glyph::Tick)});
        }
        if (seen > 0) {
            panel.marks.push_back({"data", legend, Role::Data, rug(0, seen, Glyph::Tick)});
        }
        if (showsUpdate(scene, static_cast<double>(y.size()))) {
            panel.marks.push_back({"newest", "Newest", Role::Likelihood, rug(seen - 1, seen, Glyph::Ring)});
        }
    }

    Panel beliefPanel(const Scene& scene) const {
        Panel panel =
            rugPanel(scene,
                     {.name = "belief",
                      .title = "Belief about the mean",
                      .description = "The prior, the likelihood and the posterior of the mean, above the observations.",
                      .x = {"μ, the mean of " + scene.data->target.name}},
                     after(scene.data->y()).belief.peak());
        const auto seen = seenPart(scene, scene.data->y());
        const bool update = showsUpdate(scene, static_cast<double>(scene.data->size()));
        const std::size_t earlier = update ? seen.size() - 1 : 0;
        const Normal& belief = posterior_.belief;
        const Interval range = panel.x.range;
        panel.readout = "μ = " + meanAndSpread(belief.mean, belief.sd);

        panel.marks.push_back({"interval", levelText(scene) + " for μ", seen.empty() ? Role::Prior : Role::Posterior,
                               shadedUnder([&](double x) { return belief.density(x); },
                                           around(belief.mean, centralZ(scene.number("level")) * belief.sd))});
        panel.marks.push_back({"prior", update ? "Prior (last posterior)" : "Prior", Role::Prior,
                               normalCurve(after(seen.first(earlier)).belief, range)});
        if (!seen.empty()) {
            const auto fresh = seen.subspan(earlier);
            const Normal likelihood{meanOf(fresh), noiseSd_ / std::sqrt(fresh.size())};
            panel.marks.push_back({"likelihood", update ? "Likelihood of the newest" : "Likelihood (scaled)",
                                   Role::Likelihood, normalCurve(likelihood, range)});
            panel.marks.push_back({"posterior", "Posterior", Role::Posterior, normalCurve(belief, range)});
            panel.marks.push_back({"mle", "MLE", Role::Likelihood, Rule{meanOf(seen), Stroke::Dotted}});
            panel.marks.push_back({"map", "MAP", Role::Posterior, Rule{belief.mean}});
        }
        if (showsTruth(scene)) {
            panel.marks.push_back({"truth", "Truth", Role::Truth, Rule{scene.number("true_mean")}});
        }
        if (!update) {
            panel.handles.push_back(peakHandle(prior_, panel, "prior_mean", "prior_sd"));
        }
        addRug(panel, scene);
        return panel;
    }

    Panel predictivePanel(const Scene& scene) const {
        const Normal plugIn{posterior_.belief.mean, noiseSd_};
        const Normal& predictive = posterior_.predictive;
        Panel panel = rugPanel(
            scene,
            {.name = "predictive",
             .title = "The next observation",
             .description = "The predictive distribution, beside the narrower one that takes the MAP for the truth.",
             .readout = meanAndSpread(predictive.mean, predictive.sd),
             .x = {scene.data->target.name}},
            plugIn.peak());
        if (showsTruth(scene) && scene.number("data_noise_sd") > 0) {
            panel.marks.push_back({"truth", "Truth", Role::Truth,
                                   normalCurve({scene.number("true_mean"), scene.number("data_noise_sd")},
                                               panel.x.range, Stroke::Dashed)});
        }
        panel.marks.push_back({"plug_in", "Plug-in (noise only)", Role::Noise, normalCurve(plugIn, panel.x.range)});
        panel.marks.push_back({"predictive", "Predictive", Role::Posterior, normalCurve(predictive, panel.x.range)});
        addRug(panel, scene);
        return panel;
    }

    Normal prior_;
    double noiseSd_;
    MeanPosterior posterior_;
};

class MeanLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "mean",
            .title = "A Gaussian mean",
            .section = "Foundations",
            .summary =
                "The posterior mean lies between the prior's and the data's, nearer to whichever is more precise.",
            .hint = "Click to add an observation, or drag the prior's peak.",
            .data = DataShape::Values,
            .timeline = {"seen", "points"},
            .results = {{"posterior_mean", "The mean of μ."},
                        {"posterior_sd", "The standard deviation of μ."},
                        {"predictive_sd", "The standard deviation of the next observation."},
                        {"log_evidence", "ln p(y); 0 with no data."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const Interval range = scene.data ? scene.data->frame.y : Interval{};
        const Interval spreads{range.span() / 200, range.span()};
        ParamSpecs specs = dataParameters(scene, DataShape::Values);
        append(specs,
               {
                   realParam({"prior_mean", "Prior mean", "ν", "Where μ is thought to be before any data."}, -1, range)
                       .adaptive()
                       .in(group::prior),
                   scaleParam({"prior_sd", "Prior spread", "σ_μ", "How unsure that guess is."}, 1.3, spreads)
                       .adaptive()
                       .in(group::prior),
                   scaleParam({"noise_sd", "Noise", "σ_y", "The scatter that the model assumes about μ."}, 1.5, spreads)
                       .adaptive()
                       .in(group::likelihood),
                   showTruthParameter(scene.valueOr<std::string>("dataset", "gaussian") == "gaussian"),
                   showUpdateParameter(),
                   levelParameter(),
                   seedParameter(),
               });
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"belief", "Belief", "Prior, likelihood and posterior, with the MLE and the MAP."},
                {"predictive", "Predictive", "The predictive distribution beside the plug-in one."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<MeanRun>(scene);
    }

    Parameters adapt(const Scene& scene) const override {
        if (hasToyScale(scene)) {
            return {};
        }
        const Interval range = scene.data->frame.y;
        const double sd = sdOf(scene.data->y());
        return {{"prior_mean", range.centre()},
                {"prior_sd", roundToDigits(range.span() / 6, 2)},
                {"noise_sd", roundToDigits(sd > 0 ? sd : range.span() / 10, 2)}};
    }
};

}  // namespace

const Lab& meanLab() {
    static const MeanLab lab;
    return lab;
}

}  // namespace credence
