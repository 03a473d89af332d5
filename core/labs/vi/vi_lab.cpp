#include "vi_lab.h"

#include "core/kit/plane_problem.h"

namespace credence::labs::vi {
namespace {

ParamSpecs parameters(const Scene& scene) {
    return paramList(PlaneProblem::parameters(scene), own::family, own::direction, own::samples, own::step, own::qMeanX,
                     own::qMeanY, own::qSdX, own::qSdY, own::qCorrelation.when(scene[own::family] == Family::FullRank),
                     param::seed);
}

}  // namespace

Lab lab() {
    return {
        .name = "vi",
        .title = "Variational inference",
        .section = "Approximate inference",
        .summary = "The ELBO and the divergence always add up to the log evidence, so raising one lowers the other.",
        .hint = "Be the optimiser: drag q's centre and the ends of its axes. Play finishes the job.",
        .timeline = {own::step.name, "steps", false},
        .results = {{"q_mean", "The mean of q after `step` steps: by default, at the optimum."},
                    {"q_covariance", "Its covariance."},
                    {"kl_qp", "KL(q||p), by a closed form or quadrature."},
                    {"kl_pq", "KL(p||q)."},
                    {"elbo", "The evidence lower bound."},
                    {"log_evidence", "The log of the target's normalising constant."}},
        .panels = {panels::plane, panels::split, panels::trace, panels::parts.shownWhen(targetsLine)},
        .parameters = parameters,
        .start = start,
        .drag = dragQ};
}

}  // namespace credence::labs::vi
