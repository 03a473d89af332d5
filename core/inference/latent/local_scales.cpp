#include "core/inference/latent/local_scales.h"

#include <Eigen/Cholesky>

#include "core/base/cancellation.h"

namespace credence {
namespace {

/// Moves `w`, in the coordinates that `curvature` and the drawn precisions make round.
Transition sweepScales(const LatentProblem& problem, const Matrix& curvature, Vector& w,
                       const SamplerSettings& settings, RandomStream& stream) {
    const Vector precisions = w.unaryExpr([&](double weight) {
        return problem.prior->drawPrecision(weight / problem.priorScale, stream) / square(problem.priorScale);
    });
    Matrix total = curvature;
    total.diagonal() += precisions + 1e-12 * curvature.diagonal();
    const Eigen::LLT<Matrix> factor(total);
    Vector slopes;
    const LogDensity conditional = [&](const Vector& move, Vector& gradient) {
        const Vector moved = w + factor.matrixU().solve(move);
        const double value = problem.logLikelihood(problem.latent(moved), slopes);
        gradient = factor.matrixL().solve(problem.design.transpose() * slopes - precisions.cwiseProduct(moved));
        return value - 0.5 * precisions.dot(moved.cwiseAbs2());
    };
    Transition step = nutsStep(conditional, {conditional, Vector::Zero(w.size())}, settings, stream);
    w += factor.matrixU().solve(step.next.position);
    return step;
}

}  // namespace

Sampler localScaleSampler(const LatentProblem& problem, const WeightBelief& frame) {
    // A sweep changes the size of a weight by a factor of only about e, and its posterior spans several of those.
    constexpr int sweeps = 6;
    return [&problem, frame, curvature = problem.likelihoodCurvature(frame.mean, true)](
               const LogDensity& /*target*/, const ChainState& from, SamplerSettings settings, RandomStream& stream) {
        settings.scales.setOnes();
        Vector w = frame.mean + frame.root * from.position;
        Transition all{.next = from, .moved = true};
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            throwIfCancelled();
            const Transition step = sweepScales(problem, curvature, w, settings, stream);
            all.acceptance += step.acceptance / sweeps;
            all.divergent = all.divergent || step.divergent;
        }
        all.next.position = frame.root.triangularView<Eigen::Upper>().solve(w - frame.mean);
        return all;
    };
}

}  // namespace credence
