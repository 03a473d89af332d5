#include "core/inference/latent/latent_mode.h"

#include "core/base/parallel.h"
#include "core/inference/laplace.h"

namespace credence {
namespace {

Cholesky factorOf(Matrix precision) {
    const double scale = precision.diagonal().minCoeff();
    return {std::move(precision), scale};
}

/// Newton's curvature where the density bends down in every direction, and otherwise the steady one.
Matrix usableCurvature(const LatentProblem& problem, const Vector& w) {
    Matrix own = problem.curvature(w, false);
    return problem.isLogConcave() || isPositiveDefinite(own) ? own : problem.curvature(w, true);
}

/// Each step solves the lasso of a parabola that stands for the likelihood.
LaplaceFit corneredMode(const LatentProblem& problem, Vector w) {
    const double lambda = -problem.prior->at(0).slope / problem.priorScale;
    Vector slopes;
    Vector unused;
    double value = problem.logDensity(w, unused);
    bool converged = false;
    for (int iteration = 0; iteration < 300 && !converged; ++iteration) {
        Matrix bend = problem.likelihoodCurvature(w, true);
        bend.diagonal().array() += 1e-10 * (bend.diagonal().array() + square(lambda));
        problem.logLikelihood(problem.latent(w), slopes);
        Vector next = lassoMinimum(bend, bend * w + problem.design.transpose() * slopes, lambda, w);
        const double floor = value - 1e-12 * std::abs(value);
        for (int halving = 0; halving < 40 && !(problem.logDensity(next, unused) >= floor); ++halving) {
            next = (next + w) / 2;
        }
        const double gain = problem.logDensity(next, unused) - value;
        converged = std::abs(gain) <= 1e-12 * (1 + std::abs(value));
        value += gain;
        w = std::move(next);
    }
    return {w, factorOf(usableCurvature(problem, w)), value, converged};
}

/// The ridge regression of values that suit the targets, with each row counting by its share.
Vector ridgeStart(const LatentProblem& problem, Vector shares) {
    Vector targets(shares.size());
    for (Index row = 0; row < shares.size(); ++row) {
        const double f = problem.family->suiting(problem.y[row], 1);
        shares[row] *= problem.family->information(f, problem.noiseSds[row]);
        targets[row] = shares[row] * (f - problem.offsetAt(row));
    }
    Matrix precision = problem.weightedGram(shares);
    precision.diagonal().array() += 1 / square(problem.priorScale);
    return factorOf(std::move(precision)).solve(problem.design.transpose() * targets);
}

/// After the plain fit come the prior's centre, a smoother fit, and fits that favour the rows on either side of it,
/// each in turn along the whole design or across it.
std::vector<Vector> startsFor(const LatentProblem& problem) {
    const Vector ones = Vector::Ones(problem.y.size());
    std::vector<Vector> starts{ridgeStart(problem, ones)};
    if (!problem.isLogConcave()) {
        starts.emplace_back(Vector::Zero(problem.weights()));
    }
    if (!problem.family->isLogConcave() && problem.y.size() > 0) {
        starts.push_back(ridgeStart(problem, 0.02 * ones));
        const Eigen::ArrayXd residuals = problem.y - problem.latent(starts.back());
        const Eigen::ArrayXd trend = problem.design.col(std::min<Index>(1, problem.weights() - 1));
        for (const Eigen::ArrayXd& side : {residuals, Eigen::ArrayXd(residuals * (trend - trend.mean()))}) {
            for (const double sign : {-1, 1}) {
                starts.push_back(ridgeStart(problem, (sign * side > 0).select(ones, 1e-3)));
            }
        }
    }
    return starts;
}

}  // namespace

WeightBelief gaussianAbout(Vector mean, Matrix precision) {
    const Index size = mean.size();
    return {std::move(mean), factorOf(std::move(precision)).solveUpper(Matrix::Identity(size, size))};
}

Vector lassoMinimum(const Matrix& a, const Vector& b, double lambda, Vector start) {
    Vector w = std::move(start);
    Vector signs = w.cwiseSign();
    for (Index turn = 0; turn < 20 * w.size() + 50; ++turn) {
        std::vector<Index> active;
        for (Index j = 0; j < w.size(); ++j) {
            if (signs[j] != 0) {
                active.push_back(j);
            }
        }
        Vector target = Vector::Zero(w.size());
        if (!active.empty()) {
            target(active) = Vector(factorOf(a(active, active)).solve(b(active) - lambda * signs(active)));
        }
        // It goes as far as the first weight that would change its sign, which then leaves the set.
        Index j = 0;
        const double share =
            (target.array() * signs.array() < 0).select(w.array() / (w - target).array(), 1.0).minCoeff(&j);
        w += share * (target - w);
        if (share < 1) {
            w[j] = signs[j] = 0;
            continue;
        }
        const Vector pull = (signs.array() == 0).select(b - a * w, 0.0);
        if (!(pull.cwiseAbs().maxCoeff(&j) > lambda * (1 + 1e-9))) {
            break;
        }
        signs[j] = std::copysign(1.0, pull[j]);
    }
    return w;
}

LatentMode::LatentMode(const LatentProblem& problem) {
    const std::vector<Vector> starts = startsFor(problem);
    std::vector<std::optional<LaplaceFit>> fits(starts.size());
    parallelFor(std::ssize(starts), [&](Index i) {
        fits[i] = problem.prior->hasCorner
                      ? corneredMode(problem, starts[i])
                      : laplaceApproximation(std::bind_front(&LatentProblem::logDensity, &problem),
                                             std::bind_front(usableCurvature, std::cref(problem)), starts[i]);
    });
    const LaplaceFit& best = **std::ranges::max_element(fits, {}, [](const auto& fit) { return fit->logPeak; });
    gaussian = {best.mode, covarianceRoot(best)};
    logEvidence = best.logIntegral() + problem.logConstant();
    converged = best.converged && (problem.isLogConcave() || isPositiveDefinite(problem.curvature(best.mode, false)));
    if (!std::isfinite(logEvidence) || !gaussian.root.allFinite()) {
        throw NumericalError("The posterior overflows: bring the parameters nearer to the data's scale.");
    }
    for (const auto& fit : fits) {
        const auto isApart = [&](const Vector& other) {
            return (fit->mode - other).dot(usableCurvature(problem, fit->mode) * (fit->mode - other)) > 9;
        };
        if (&*fit != &best && fit->converged && fit->logIntegral() > best.logIntegral() - std::log(100) &&
            isApart(best.mode) && std::ranges::all_of(rivals, isApart)) {
            rivals.push_back(fit->mode);
        }
    }
}

WeightBelief roughGaussian(const LatentProblem& problem, const Vector& mode) {
    Matrix precision = problem.likelihoodCurvature(mode, true);
    precision.diagonal().array() += 1 / square(problem.priorScale);
    return gaussianAbout(mode, std::move(precision));
}

}  // namespace credence
