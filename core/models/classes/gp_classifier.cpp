#include "core/models/classes/gp_classifier.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"

namespace credence {

LaplaceGp::LaplaceGp(Kernel kernel, Inputs x, const Vector& classes, Index classCount)
    : kernel_(std::move(kernel)), x_(std::move(x)) {
    const Matrix targets = indicators(classes, classCount);
    const Matrix covariance = kernel_(x_);
    problems_ = targets.cols();
    modes_.resize(problems_);
    parallelFor(problems_, [&](Index k) { modes_[k] = solve(covariance, targets.col(k)); });
    for (const auto& mode : modes_) {
        logEvidence_ += mode->logEvidence;
    }
}

LaplaceGp::Mode LaplaceGp::solve(const Matrix& covariance, const Vector& targets) {
    // The latent values are f = K a.
    const auto logPosterior = [&](const Vector& a) {
        const Vector f = covariance * a;
        return LogisticFit(f, targets).logLikelihood - 0.5 * a.dot(f);
    };
    Vector a = Vector::Zero(targets.size());
    double gain = HUGE_VAL;
    for (int iteration = 0;; ++iteration) {
        throwIfCancelled();
        const Vector f = covariance * a;
        const LogisticFit fit(f, targets);
        const Vector root = fit.curvature.cwiseSqrt();
        Matrix b = root.asDiagonal() * covariance * root.asDiagonal();
        b.diagonal().array() += 1;
        Cholesky factor(std::move(b), 1);
        const double value = logPosterior(a);
        if (gain < 1e-9 * (1 - value) || iteration == 60) {
            const double evidence = value - 0.5 * factor.logDeterminant();
            return {fit, root, std::move(factor), evidence};
        }
        const Vector pull = fit.curvature.cwiseProduct(f) + fit.slope;
        Vector step = pull - root.cwiseProduct(factor.solve(root.cwiseProduct(covariance * pull))) - a;
        for (int halving = 0; halving < 30 && !(logPosterior(a + step) >= value); ++halving) {
            step /= 2;
        }
        a += step;
        gain = logPosterior(a) - value;
    }
}

LatentClassifier::Latents LaplaceGp::latents(const Inputs& at) const {
    const Matrix cross = kernel_(x_, at);
    const Vector prior = kernel_.diagonal(at);
    Latents result{Matrix(at.rows(), problems_), Matrix(at.rows(), problems_)};
    for (Index k = 0; k < problems_; ++k) {
        const Mode& mode = *modes_[k];
        const Vector explained = mode.factor.solveLower(mode.root.asDiagonal() * cross).colwise().squaredNorm();
        result.mean.col(k) = cross.transpose() * mode.fit.slope;
        result.sd.col(k) = (prior - explained).cwiseMax(0).cwiseSqrt();
    }
    return result;
}

Matrix LaplaceGp::evidenceSensitivity() const {
    const Matrix covariance = kernel_(x_);
    std::vector<Matrix> parts(problems_);
    parallelFor(problems_, [&](Index k) {
        const Mode& mode = *modes_[k];
        const Vector& a = mode.fit.slope;
        const Matrix inverse = mode.factor.inverse();
        const Matrix r = mode.root.asDiagonal() * inverse * mode.root.asDiagonal();
        // −½ var(f) ∂W/∂f, since var(f) W = 1 − diag B⁻¹ and ∂W/∂f = W (1 − 2σ).
        const Vector byMode = (1 - inverse.diagonal().array()) * (mode.fit.chance.array() - 0.5);
        const Vector u = byMode - r * (covariance * byMode);
        parts[k] = 0.5 * ((a + u) * a.transpose() + a * u.transpose() - r);
    });
    for (Index k = 1; k < problems_; ++k) {
        parts.front() += parts[k];
    }
    return parts.front();
}

}  // namespace credence
