#include "core/models/classes/logistic.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {

Matrix withConstant(const Inputs& x) {
    Matrix features = Matrix::Ones(x.rows(), x.cols() + 1);
    features.rightCols(x.cols()) = x;
    return features;
}

LaplaceLogistic::LaplaceLogistic(const Inputs& x, const Vector& classes, Index classCount, double priorSd) {
    const Matrix targets = indicators(classes, classCount);
    const Matrix features = withConstant(x);
    problems_ = targets.cols();
    weights_.resize(problems_);
    parallelFor(problems_, [&](Index k) { weights_[k] = solve(features, targets.col(k), priorSd); });
    for (const auto& gaussian : weights_) {
        logEvidence_ += gaussian->logEvidence;
    }
}

LaplaceLogistic::Gaussian LaplaceLogistic::solve(const Matrix& features, const Vector& targets, double priorSd) {
    const double decay = 1 / square(priorSd);
    const auto logPosterior = [&](const Vector& w) {
        return LogisticFit(features * w, targets).logLikelihood - 0.5 * decay * w.squaredNorm();
    };
    Vector w = Vector::Zero(features.cols());
    for (int iteration = 0;; ++iteration) {
        const LogisticFit fit(features * w, targets);
        Matrix hessian = decay * Matrix::Identity(w.size(), w.size());
        for (Index start = 0; start < features.rows(); start += 2048) {
            throwIfCancelled();
            const Index rows = std::min<Index>(2048, features.rows() - start);
            hessian +=
                gram(fit.curvature.segment(start, rows).cwiseSqrt().asDiagonal() * features.middleRows(start, rows));
        }
        const double scale = hessian.diagonal().minCoeff();
        Cholesky precision(std::move(hessian), scale);
        const Vector gradient = features.transpose() * fit.slope - decay * w;
        Vector step = precision.solve(gradient);
        const double value = logPosterior(w);
        if (step.dot(gradient) < 1e-14 * (1 - value) || iteration == 100) {
            const double evidence =
                value - static_cast<double>(w.size()) * std::log(priorSd) - 0.5 * precision.logDeterminant();
            return {w, std::move(precision), features.rows() == 0 ? 0 : evidence};
        }
        // Newton's step can overshoot where the classes are nearly separable.
        for (int halving = 0; halving < 30 && !(logPosterior(w + step) >= value); ++halving) {
            step /= 2;
        }
        w += step;
    }
}

LatentClassifier::Latents LaplaceLogistic::latents(const Inputs& at) const {
    const Matrix features = withConstant(at);
    Latents result{Matrix(at.rows(), problems_), Matrix(at.rows(), problems_)};
    for (Index k = 0; k < problems_; ++k) {
        result.mean.col(k) = features * weights_[k]->mode;
        result.sd.col(k) = weights_[k]->precision.solveLower(features.transpose()).colwise().norm();
    }
    return result;
}

}  // namespace credence
