#include "core/inference/latent/latent_vi.h"

#include "core/base/cancellation.h"
#include "core/inference/latent/expected_terms.h"

namespace credence {
namespace {

bool trustsLaplace(const LatentProblem& problem) {
    return problem.family->isLogConcave() && problem.prior->isGaussian;
}

}  // namespace

const char* evidenceWords(const LatentProblem& problem) {
    return trustsLaplace(problem) ? "by Laplace's approximation" : "its lower bound, the ELBO";
}

LatentVi::LatentVi(const LatentProblem& problem, const LatentMode& start) : problem_(problem) {
    // Where the curvature at the mode says little, as with counts that are all 0, a narrower start is a far better one.
    const Vector& mode = start.gaussian.mean;
    now_ = stateAt(mode, problem.curvature(mode, true));
    for (int narrowing = 0; narrowing < 12; ++narrowing) {
        State narrower = stateAt(mode, 4 * now_.precision);
        if (narrower.elbo <= now_.elbo && std::isfinite(now_.elbo)) {
            break;
        }
        now_ = std::move(narrower);
    }
    if (!std::isfinite(now_.elbo)) {
        throw NumericalError("The ELBO overflows: bring the parameters nearer to the data's scale.");
    }
}

LatentVi::State LatentVi::stateAt(const Vector& mean, const Matrix& precision) const {
    throwIfCancelled();
    State state{precision, gaussianAbout(mean, precision)};
    const Matrix& root = state.belief.root;
    state.elbo = root.diagonal().array().log().sum() + 0.5 * (1 + logTwoPi) * static_cast<double>(mean.size());
    Vector slopes = problem_.latent(mean);
    Vector bends = product(problem_.design, root).rowwise().norm();
    for (Index row = 0; row < slopes.size(); ++row) {
        const LogTerms terms = expected({slopes[row], bends[row]}, [&](double f) {
            return problem_.family->at(problem_.y[row], f, problem_.noiseSds[row]);
        });
        state.elbo += terms.value;
        slopes[row] = terms.slope;
        bends[row] = terms.curvature;
    }
    state.slope = problem_.design.transpose() * slopes;
    state.bend = problem_.weightedGram(bends);
    for (Index j = 0; j < mean.size(); ++j) {
        const LogTerms terms = expected({mean[j], root.row(j).norm()},
                                        [&](double w) { return problem_.prior->smooth(w, problem_.priorScale); });
        state.elbo += terms.value;
        state.slope[j] += terms.slope;
        state.bend(j, j) += terms.curvature;
    }
    return state;
}

void LatentVi::step() {
    double rate = rate_;
    for (int halving = 0; halving < 30; ++halving, rate /= 2) {
        const Matrix precision = (1 - rate) * now_.precision + rate * now_.bend;
        if (!isPositiveDefinite(precision)) {
            continue;
        }
        const Matrix root = gaussianAbout(now_.slope, precision).root;
        State next = stateAt(now_.belief.mean + rate * root * (root.transpose() * now_.slope), precision);
        if (const double gain = next.elbo - now_.elbo; gain >= 0) {
            settled_ = gain < 1e-8 * rate;
            now_ = std::move(next);
            rate_ = std::min(1.0, 1.5 * rate);
            ++steps_;
            return;
        }
    }
    settled_ = true;
}

double approximateEvidence(const LatentProblem& problem) {
    const LatentMode mode(problem);
    if (trustsLaplace(problem)) {
        return mode.logEvidence;
    }
    LatentVi vi(problem, mode);
    while (!vi.done()) {
        vi.step();
    }
    return vi.elbo();
}

}  // namespace credence
