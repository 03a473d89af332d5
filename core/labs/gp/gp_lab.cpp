#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/labs/common/learning.h"
#include "core/labs/common/regression.h"
#include "core/labs/gp/evidence_landscape.h"
#include "core/labs/gp/gp_run.h"
#include "core/labs/gp/kernel_parameters.h"

namespace credence {
namespace {

constexpr std::size_t maxExactRows = 10'000;

bool isLarge(const Scene& scene) {
    return scene.data && scene.data->size() >= rowsForInducing;
}

double defaultInducing(const Scene& scene) {
    return isLarge(scene) ? 100 : 0;
}

class GpLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "gp",
            .title = "Gaussian process regression",
            .section = "Regression",
            .summary =
                "The kernel says how alike nearby values are. The band narrows at the data and returns to "
                "the prior far from them.",
            .hint = "Click to add a point, drag to move it, right-click to remove it.",
            .data = DataShape::Curve,
            .timeline = {"seen", "points"},
            .predicts = true,
            .results = predictionResultSpecs(
                {}, {{"log_evidence", "ln p(y | X), or Titsias's lower bound with inducing points."},
                     {"data_fit", "The evidence's first term, −½ yᵀC⁻¹y."},
                     {"complexity", "Its second, −½ ln |C|."},
                     {"jitter", "The variance added to the noise to factorise the covariance; usually 0."}})};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const Frame frame = frameOf(scene);
        const bool toy = hasToyScale(scene);
        ParamSpecs specs = dataParameters(scene, DataShape::Curve);
        append(specs, kernelParameters(scene));
        specs.push_back(
            scaleParam({"noise_sd", "Noise", "σ_y", "The noise that the model assumes; 0 makes it interpolate."}, 0.3,
                       {frame.y.span() / 500, frame.y.span() / 2})
                .within(0, largestValue)
                .adaptive()
                .learned()
                .in(group::likelihood));
        append(specs, learningParameters());
        append(specs, regressionViewParameters(scene));
        append(specs,
               {
                   choiceParam({"covariance_of", "Covariance", "", "Which covariance the matrix panel shows."}, "prior",
                               {{"prior", "Prior"}, {"posterior", "Posterior"}})
                       .viewOnly()
                       .in(group::show),
                   realParam({"probe_2", "Second probe", "x′", "The other place for the joint panel."},
                             toy ? 0.75 : frame.x.at(0.55), frame.x)
                       .viewOnly()
                       .adaptive()
                       .in(group::advanced),
                   choiceParam({"prior_mean", "Prior mean", "",
                                "What f returns to far from the data: 0, or the mean of the targets seen."},
                               toy ? "zero" : "data", {{"zero", "Zero"}, {"data", "The data's mean"}})
                       .adaptive()
                       .in(group::advanced),
                   integerParam({"inducing", "Inducing points", "M",
                                 "Summarises the data at this many places, by Titsias's bound. 0 is exact; the default "
                                 "from 3,000 rows is 100."},
                                defaultInducing(scene), {0, 200})
                       .within(0, 2000)
                       .structural()
                       .adaptive()
                       .in(isLarge(scene) ? group::likelihood : group::advanced),
                   listParam({"inducing_at", "Inducing places", "",
                              "Where the inducing points are; empty spreads them through the data."}),
                   listParam({"search", "Optimiser's path", "",
                              "Set by optimize, for the evidence panel: triples of climb, length-scale and noise."})
                       .viewOnly(),
                   seedParameter(),
               });
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& scene) const override {
        // The side panels follow the work: the terms once there is a sum, the landscape once it has been searched.
        const bool sum = kernelExpressionOf(scene).operation == KernelExpression::Operation::Sum;
        const bool searched = !scene.valueOr("search", Numbers{}).empty();
        return {
            {"prediction", "Prediction", "The data, both bands and sampled functions."},
            {"kernel", "Kernel", "The covariance of f(x*) with f elsewhere."},
            {"covariance", "Covariance", "The covariance matrix, prior or posterior.", !sum && !searched},
            {"joint", "Joint", "f at two probes.", !sum},
            {"terms", "Terms", "Each term of a sum on its own.", sum},
            {"evidence", "Evidence", "The evidence over length-scale and noise; dragging sets both.", searched && !sum},
            {"slice", "Slice", "The distributions of f and y at the probe.", false}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* previous) const override {
        return startGp(scene, previous);
    }

    Parameters adapt(const Scene& scene) const override {
        if (hasToyScale(scene)) {
            return {};
        }
        const GpProblem all{toVector(scene.data->x()), toVector(scene.data->y()), Inputs()};
        const GpPrior prior = suggestedPrior(kernelExpressionOf(scene), all, gpPriorMean(scene, scene.data->size()));
        Parameters values = parametersOf(prior.kernel);
        values["noise_sd"] = prior.noiseSd;
        for (auto& [name, value] : values) {
            const int digits = name.starts_with("offset") ? 12 : name.starts_with("period") ? 4 : 2;
            value = roundToDigits(std::get<double>(value), digits);
        }
        return values;
    }

    void settle(Scene& scene, const Scene& before, const Parameters& given) const override {
        carryKernelValues(scene, before);
        if (!before.has("kernel")) {
            return;
        }
        if (isLarge(scene) != isLarge(before) && !given.contains("inducing") &&
            scene.number("inducing") == defaultInducing(before)) {
            scene.parameters["inducing"] = defaultInducing(scene);
        }
        if (scene.value("inducing") != before.value("inducing") || frameOf(scene) != frameOf(before)) {
            scene.parameters["inducing_at"] = Numbers{};
        }
        if (scene.data != before.data || scene.text("kernel") != before.text("kernel")) {
            scene.parameters["search"] = Numbers{};
        }
    }

    void validate(const Scene& scene) const override {
        if (scene.number("inducing") == 0 && scene.data->size() > maxExactRows) {
            throw InputError(fmt::format("The limit of an exact GP is {}, and there are {}: set inducing above 0.",
                                         counted(maxExactRows, "point"), withThousands(scene.data->size())));
        }
        if (static_cast<double>(scene.list("inducing_at").size()) > scene.number("inducing")) {
            throw InputError("inducing_at has more places than inducing allows.");
        }
    }

    Parameters preview(const Scene& scene) const override {
        return scene.number("inducing") == 0 && scene.number("seen") > 800 ? Parameters{{"inducing", 100.0}}
                                                                           : Parameters{};
    }

    std::vector<Action> actions(const Scene& scene) const override { return kernelActions(scene); }

    Parameters perform(const Scene& scene, const std::string& action) const override {
        return removeKernelTerm(scene, action);
    }

    Learned learn(const Scene& scene, const Progress& progress) const override {
        const GpPrior start = gpPriorOf(scene);
        std::vector<bool> free;
        for (const KernelSlot& slot : kernelSlots(start.kernel.expression())) {
            free.push_back(!isLocked(scene, slot.name));
        }
        free.push_back(!isLocked(scene, "noise_sd"));
        if (const auto reason = nothingToLearn(scene, free)) {
            return {.notices = {*reason}};
        }

        const std::vector<GpClimb> climbs = maximiseEvidence(gpProblemOf(scene), start, free, scene.seed(), progress);
        const GpPrior& best = climbs.front().path.back();
        Learned learned{.values = parametersOf(best.kernel)};
        learned.values["noise_sd"] = best.noiseSd;
        learned.values["search"] = EvidenceLandscape::recordOf(climbs);
        if (!climbs.front().converged) {
            learned.notices.emplace_back(stoppedEarlyNotice);
        }
        return learned;
    }
};

}  // namespace

const Lab& gpLab() {
    static const GpLab lab;
    return lab;
}

}  // namespace credence
