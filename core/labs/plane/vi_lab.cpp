#include "core/inference/plane_vi.h"
#include "core/labs/plane/plane_problem.h"
#include "core/labs/plane/vi_run.h"

namespace credence {
namespace {

class ViLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "vi",
            .title = "Variational inference",
            .section = "Approximate inference",
            .summary =
                "The ELBO and the divergence always add up to the log evidence, so raising one lowers the other.",
            .hint = "Be the optimiser: drag q's centre and the ends of its axes. Play finishes the job.",
            .timeline = {"step", "steps", false},
            .results = {{"q_mean", "The mean of q after `step` steps: by default, at the optimum."},
                        {"q_covariance", "Its covariance."},
                        {"kl_qp", "KL(q||p), by a closed form or quadrature."},
                        {"kl_pq", "KL(p||q)."},
                        {"elbo", "The evidence lower bound."},
                        {"log_evidence", "The log of the target's normalising constant."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const std::string approximation = "Approximation";
        const std::string start = "Where q starts";
        const auto place = [&](ParamNames names, double initial) {
            return realParam(std::move(names), initial, {-4, 4}).within(-1000, 1000).in(start);
        };
        const auto spread = [&](ParamNames names) {
            return scaleParam(std::move(names), 0.6, {0.05, 5}).within(0.01, 100).in(start);
        };
        ParamSpecs specs = PlaneProblem::parameters(scene, "gaussian");
        append(
            specs,
            {
                choiceParam(
                    {"family", "Family", "q", "Whether q's two coordinates are independent or may be correlated."},
                    "mean_field", {{"mean_field", "Mean field"}, {"full_rank", "Full rank"}})
                    .in(approximation),
                choiceParam({"direction", "Direction", "",
                             "The reverse divergence seeks a mode; the forward one covers the mass."},
                            "reverse", {{"reverse", "Reverse, KL(q||p)"}, {"forward", "Forward, KL(p||q)"}})
                    .in(approximation),
                integerParam({"samples", "Draws in a step", "",
                              "How many draws estimate each noisy gradient. The last 20 steps use exact gradients."},
                             8, {1, 40})
                    .within(1, 1000)
                    .in(approximation),
                timelineParameter({"step", "Step", "", "How many steps the optimiser has taken; 0 is the starting q."},
                                  viSteps),
                place({"q_mean_x", "Centre across", "μ_1", "The first coordinate of q's starting mean."}, -1.6),
                place({"q_mean_y", "Centre up", "μ_2", "The second coordinate of q's starting mean."}, -0.7),
                spread({"q_sd_x", "Spread across", "σ_1", "The starting standard deviation of q's first coordinate."}),
                spread({"q_sd_y", "Spread up", "σ_2", "The starting standard deviation of q's second coordinate."}),
                realParam({"q_correlation", "Correlation", "ρ_q", "The starting correlation of a full-rank q."}, 0,
                          {-0.98, 0.98})
                    .within(-0.999, 0.999)
                    .when(scene.valueOr<std::string>("family", "") == "full_rank")
                    .in(start),
                seedParameter(),
            });
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& scene) const override {
        return {{"plane", "Plane", "The target's contours, q's 2σ ellipse, their marginals and the optimiser's draws."},
                {"split", "ELBO + KL", "A bar that always reaches the log evidence."},
                {"trace", "Trace", "The ELBO at each step."},
                {"parts", "Terms",
                 "For the line, the ELBO as expected fit minus KL to the prior; otherwise as energy plus entropy.",
                 scene.text("target") == "line"}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override { return startVi(scene); }
};

}  // namespace

const Lab& viLab() {
    static const ViLab lab;
    return lab;
}

}  // namespace credence
