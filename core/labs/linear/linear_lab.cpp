#include "core/inference/linear_evidence.h"
#include "core/labs/common/learning.h"
#include "core/labs/common/regression.h"
#include "core/labs/linear/linear_run.h"

namespace credence {
namespace {

ParamSpecs basisParameters(const Scene& scene, Interval x) {
    const auto basis = scene.valueOr<std::string>("basis", "gaussian");
    const bool local = basis == "gaussian" || basis == "sigmoid";
    ParamSpecs specs{
        choiceParam({"basis", "Basis", "", "The functions whose weighted sum is the model."}, "gaussian",
                    {{"polynomial", "Polynomial"},
                     {"gaussian", "Gaussian bumps"},
                     {"sigmoid", "Sigmoids"},
                     {"fourier", "Fourier"}}),
        integerParam({"size", "Weights", "M", "How many basis functions, the constant included."},
                     hasToyScale(scene) ? 10 : 16, {1, 30})
            .within(1, 1000)
            .structural()
            .adaptive(),
        scaleParam({"width", "Width", "s", "How wide each bump or sigmoid is."}, 0.16, {x.span() / 100, x.span()})
            .when(local)
            .adaptive(),
        scaleParam({"period", "Period", "p", "The period of the lowest harmonic."}, 2, {x.span() / 10, 3 * x.span()})
            .when(basis == "fourier")
            .adaptive(),
    };
    for (ParamSpec& spec : specs) {
        spec.group = group::model;
    }
    append(specs,
           {
               realParam({"centres_from", "First centre", "", "Where the first bump or sigmoid sits."}, -0.15,
                         x.padded(0.2))
                   .when(local)
                   .adaptive()
                   .in(group::advanced),
               realParam({"centres_to", "Last centre", "", "Where the last bump or sigmoid sits."}, 1.45, x.padded(0.2))
                   .when(local)
                   .adaptive()
                   .in(group::advanced),
           });
    return specs;
}

ParamSpecs overlayParameters(const Scene& scene) {
    const auto estimator = scene.valueOr<std::string>("estimator", "bayes");
    const double last = scene.valueOr("size", 1.0) - 1;
    const auto weight = [&](ParamNames names, double initial) {
        return integerParam(std::move(names), initial, {0, last}).when(last > 1).viewOnly().in(group::show);
    };
    return {
        flagParam({"show_mle", "Least squares", "", "Overlays the maximum-likelihood fit."}, false)
            .when(estimator != "mle")
            .in(group::show),
        flagParam({"show_map", "MAP", "", "Overlays the most probable weights, which is ridge regression."}, false)
            .when(estimator != "map")
            .viewOnly()
            .in(group::show),
        flagParam({"show_bayes", "Bayesian band", "", "Overlays the posterior's band for f."}, false)
            .when(estimator != "bayes")
            .viewOnly()
            .in(group::show),
        flagParam({"weighted_basis", "Weighted basis", "", "Multiplies each basis function by its weight."}, false)
            .viewOnly()
            .in(group::show),
        weight({"weight_a", "Weight across", "",
                "The weight on the horizontal axis of weight space; 0 is the constant's."},
               3),
        weight({"weight_b", "Weight up", "", "The weight on the vertical axis of weight space."}, 4),
    };
}

class LinearLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "linear",
            .title = "Bayesian linear regression",
            .section = "Regression",
            .summary =
                "Each draw of the weights is one function. They agree near the data, and the band widens "
                "where they do not.",
            .hint = "Click to add a point, drag to move it, right-click to remove it.",
            .data = DataShape::Curve,
            .timeline = {"seen", "points"},
            .predicts = true,
            .results = predictionResultSpecs(
                {}, {{"weights",
                      "The estimate or posterior mean, the constant's first; standardised if standardize is on."},
                     {"weight_covariance", "Their posterior covariance; zero for a point estimate."},
                     {"log_evidence", "ln p(y | X) of the Bayesian model, whichever estimator is shown."}})};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const bool table = !hasToyScale(scene);
        const Frame frame = modelFrame(scene, scene.valueOr("standardize", table));
        const double height = std::max(std::abs(frame.y.low), std::abs(frame.y.high)) / 3;

        ParamSpecs specs = dataParameters(scene, DataShape::Curve);
        specs.push_back(
            choiceParam({"estimator", "Estimator", "", "One best set of weights, or a belief over all of them."},
                        "bayes", {{"mle", "Least squares (MLE)"}, {"map", "Ridge (MAP)"}, {"bayes", "Bayesian"}})
                .in(group::model));
        append(specs, basisParameters(scene, frame.x));
        append(specs,
               {
                   scaleParam({"prior_sd", "Weight spread", "σ_w", "The prior standard deviation of every weight."}, 1,
                              {height / 100, height * 100})
                       .adaptive()
                       .learned()
                       .in(group::prior),
                   scaleParam({"noise_sd", "Noise", "σ_y", "The noise that the model assumes."}, 0.3,
                              {frame.y.span() / 500, frame.y.span() / 2})
                       .adaptive()
                       .learned()
                       .in(group::likelihood),
               });
        append(specs, learningParameters());
        append(specs, regressionViewParameters(scene));
        append(specs, overlayParameters(scene));
        append(specs, {standardizeParameter(table), seedParameter()});
        for (ParamSpec& spec : specs) {
            if (spec.name == "draws" || spec.name == "drift") {
                spec.applies = scene.valueOr<std::string>("estimator", "bayes") == "bayes";
            }
        }
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"prediction", "Prediction", "The data, both bands and sampled functions."},
                {"weights", "Weights", "Prior, the newest point's likelihood, posterior and draws for two weights."},
                {"basis", "Basis", "The basis functions, plain or weighted."},
                {"slice", "Slice", "The distributions of f and y at the probe."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return startLinear(scene);
    }

    Parameters adapt(const Scene& scene) const override {
        if (hasToyScale(scene) && !scene.flag("standardize")) {
            return {};
        }
        LinearSpace space = linearSpaceOf(scene);
        const Interval frame = scene.data->frame.x;
        const Interval x =
            Interval{space.input.standardised(frame.low), space.input.standardised(frame.high)}.widenedIfFlat();
        const double step = roundStep(x.span() / 200);
        Basis& basis = space.basis;
        basis.centres = {std::floor(x.low / step) * step, std::ceil(x.high / step) * step};
        basis.width = roundToDigits(0.9 * x.span() / static_cast<double>(std::max<Index>(basis.size - 2, 2)), 2);
        basis.period = roundToDigits(1.2 * x.span(), 2);
        const LinearScales scales = suggestedScales(scene, space);
        return {{"centres_from", roundToDigits(basis.centres.low, 14)},
                {"centres_to", roundToDigits(basis.centres.high, 14)},
                {"width", basis.width},
                {"period", basis.period},
                {"prior_sd", roundToDigits(scales.priorSd, 2)},
                {"noise_sd", roundToDigits(scales.noiseSd, 2)}};
    }

    Learned learn(const Scene& scene, const Progress& /*progress*/) const override {
        const std::vector<bool> free{!isLocked(scene, "prior_sd"), !isLocked(scene, "noise_sd")};
        if (const auto reason = nothingToLearn(scene, free)) {
            return {.notices = {*reason}};
        }
        const LinearOptimum best =
            maximiseEvidence(linearDataOf(scene, scene.integer("seen")),
                             {scene.number("prior_sd"), scene.number("noise_sd")}, free[0], free[1]);
        Learned learned{.values = {{"prior_sd", best.scales.priorSd}, {"noise_sd", best.scales.noiseSd}}};
        if (!best.converged) {
            learned.notices.emplace_back(stoppedEarlyNotice);
        }
        return learned;
    }

private:
    /// By the evidence of a sample, where that is quick and well posed; otherwise by the targets' size.
    static LinearScales suggestedScales(const Scene& scene, const LinearSpace& space) {
        const Dataset sample = scene.data->select(sampleRows(scene.data->size(), 1000));
        const double spread = sdOf(sample.y()) / space.target.scale;
        const double size = std::hypot(spread, space.target.standardised(meanOf(sample.y())));
        const double fallback = size > 0 ? size : sample.frame.y.span() / 5 / space.target.scale;
        const LinearScales plain{fallback, spread > 0 ? 0.3 * spread : 0.1 * fallback};
        if (sample.size() < 6 || spread == 0 || space.basis.size > 40) {
            return plain;
        }
        const LinearScales best =
            maximiseEvidence(LinearData(space, toVector(sample.x()), toVector(sample.y())), plain, true, true).scales;
        return {std::max(best.priorSd, 0.1 * size), std::max(best.noiseSd, 0.01 * spread)};
    }
};

}  // namespace

const Lab& linearLab() {
    static const LinearLab lab;
    return lab;
}

}  // namespace credence
