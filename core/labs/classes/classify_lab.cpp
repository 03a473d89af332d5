#include "core/labs/classes/class_panels.h"
#include "core/labs/classes/classify_run.h"
#include "core/labs/classes/live_classifier.h"
#include "core/labs/gp/kernel_parameters.h"
#include "core/labs/network/network_parameters.h"

namespace credence {
namespace {

constexpr auto firstMethod = "prior_network";

std::string chosenMethod(const Scene& scene) {
    return scene.valueOr<std::string>("method", firstMethod);
}

/// The one in use, if any. A prior network trains as MAP does.
std::set<std::string> networkMethodOf(const Scene& scene) {
    const std::string method = chosenMethod(scene);
    if (method == "logistic" || method == "gp") {
        return {};
    }
    return {method == "prior_network" ? "map" : method};
}

class ClassifyLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "classify",
            .title = "Uncertainty in the plane",
            .section = "Uncertainty in use",
            .summary =
                "Aleatoric uncertainty lies where classes overlap, and epistemic uncertainty should lie far from all "
                "of them. Not every method agrees.",
            .hint =
                "Drag the ring from a class to an overlap, and then far away. Drag anywhere else on the large map to "
                "paint points.",
            .data = DataShape::Classes,
            .timeline = {.noun = "steps", .pace = 200},
            .predicts = true,
            .results = [] {
                std::vector<ResultSpec> results = forecastResultSpecs(", in sorted order, with a row for each place");
                results.insert(results.begin(), {"at", "The places, as pairs: --at, or a grid over the view."});
                results.push_back({"log_evidence",
                                   "For logistic, gp and laplace: Laplace's approximation. Beyond two classes the "
                                   "first two sum it over each class against the rest."});
                return results;
            }()};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const std::string method = chosenMethod(scene);
        std::vector<Option> methods{{"logistic", "Logistic"}, {"gp", "Gaussian process"}};
        std::ranges::copy(networkMethodOptions(), std::back_inserter(methods));
        methods.push_back({"prior_network", "Prior network"});
        ParamSpecs specs = dataParameters(scene, DataShape::Classes);
        append(specs, {brushParameter(scene),
                       choiceParam({"method", "Method", "", "The model, and how its posterior is approximated."},
                                   firstMethod, methods)
                           .in(group::model)});

        const bool standardised = scene.valueOr("standardize", !isSynthetic(scene));
        const Frame frame = scene.data ? scene.data->frame : Frame{{-5, 5}, {-5, 5}};
        for (ParamSpec& spec : kernelParameters(scene, standardised ? Interval{-5, 5} : frame.x, 4)) {
            spec.learnable = false;
            specs.push_back(std::move(spec).when(method == "gp"));
        }
        for (ParamSpec& spec :
             networkParameters(scene, networkMethodOf(scene), {.hidden = "16,16", .steps = 1200, .samples = 100})) {
            spec.applies = spec.applies || (spec.name == "prior_sd" && method == "logistic");
            specs.push_back(std::move(spec));
        }
        const auto probe = [](const char* name, const char* label, double initial, Interval range) {
            return realParam({name, label, "", "Where the draws are shown."}, roundToDigits(initial, 6), range)
                .viewOnly()
                .adaptive()
                .in(group::advanced);
        };
        append(specs, {probe("probe_x", "Probe across", frame.x.centre(), frame.x),
                       probe("probe_y", "Probe up", frame.y.centre(), frame.y),
                       standardizeParameter(!isSynthetic(scene)), seedParameter()});
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"probability", "Probability", "The points, and each class's probability."},
                {"total", "Total", "The entropy of the mean probabilities."},
                {"aleatoric", "Aleatoric", "The mean entropy."},
                {"epistemic", "Epistemic", "The mutual information."},
                {"softmax", "Max-softmax", "The highest mean probability.", false},
                {"simplex", "Simplex", "The draws at the probe."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return startClassify(scene);
    }

    void settle(Scene& scene, const Scene& before, const Parameters& /*given*/) const override {
        carryKernelValues(scene, before);
    }

    void validate(const Scene& scene) const override {
        checkNetwork(scene, networkMethodOf(scene), Likelihood{Likelihood::Kind::Categorical, maxPlaneClasses}, 2);
    }

    std::vector<Action> actions(const Scene& scene) const override {
        return chosenMethod(scene) == "gp" ? kernelActions(scene) : std::vector<Action>{};
    }

    Parameters perform(const Scene& scene, const std::string& action) const override {
        Parameters values = removeKernelTerm(scene, action);
        values.erase(lockList);
        return values;
    }
};

}  // namespace

const Lab& classifyLab() {
    static const ClassifyLab lab;
    return lab;
}

}  // namespace credence
