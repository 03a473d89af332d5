#include "core/models/classes/gp_classifier.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"

namespace credence {
namespace {

double innerProduct(const Matrix& a, const Matrix& b) {
    return a.cwiseProduct(b).sum();
}

/// K A for a symmetric K. A general product would spend longer copying K than using it.
Matrix timesCovariance(const Matrix& covariance, const Matrix& weights) {
    Matrix result(weights.rows(), weights.cols());
    parallelBlocks(covariance.cols(), 512, [&](Index start, Index length) {
        for (Index row = start; row < start + length; ++row) {
            result.row(row) = covariance.col(row).transpose().lazyProduct(weights);
        }
    });
    return result;
}

struct NewtonStep {
    Matrix weights;
    Matrix latents;    // K times those
    double decrement;  // at least gᵀ (K⁻¹ + W)⁻¹ g, which is twice the gain that the step promises
};

/// Solves (K⁻¹ + W) Δf = g by conjugate gradients, preconditioned by K, so that nothing is factorised. `tolerance` is
/// the share of the decrement that may be missed.
NewtonStep newtonStep(const Matrix& covariance, const SoftmaxFit& fit, Matrix residual, double tolerance) {
    constexpr int mostIterations = 500;
    const Matrix zero = Matrix::Zero(residual.rows(), residual.cols());
    NewtonStep step{zero, zero, 0};
    Matrix alongWeights = residual;
    Matrix alongLatents = timesCovariance(covariance, residual);
    double left = innerProduct(residual, alongLatents);
    for (int iteration = 0; iteration < mostIterations && left > tolerance * step.decrement; ++iteration) {
        throwIfCancelled();
        const Matrix response = alongWeights + fit.timesCurvature(alongLatents);
        const double length = left / innerProduct(alongLatents, response);
        if (!std::isfinite(length) || length <= 0) {
            break;
        }
        step.weights += length * alongWeights;
        step.latents += length * alongLatents;
        step.decrement += length * left;
        residual -= length * response;
        const Matrix smoothed = timesCovariance(covariance, residual);
        const double before = std::exchange(left, innerProduct(residual, smoothed));
        alongWeights = residual + left / before * alongWeights;
        alongLatents = smoothed + left / before * alongLatents;
    }
    step.decrement += std::abs(left);
    return step;
}

}  // namespace

LaplaceGp::LaplaceGp(Kernel kernel, Inputs x, Vector classes, Index classCount)
    : LatentClassifier(classCount),
      kernel_(std::move(kernel)),
      x_(std::move(x)),
      classes_(std::move(classes)),
      weights_(Matrix::Zero(x_.rows(), latentCount_)) {
    constexpr int mostSteps = 100;
    const Matrix covariance = kernel_(x_);
    const auto logPosterior = [&](const Matrix& weights, const Matrix& latents) {
        return SoftmaxFit(latents, classes_).logLikelihood() - 0.5 * innerProduct(weights, latents);
    };
    Matrix mode = weights_;
    double value = logPosterior(weights_, mode);
    for (int iteration = 0; iteration < mostSteps && !converged_; ++iteration) {
        const SoftmaxFit fit(mode, classes_);
        const NewtonStep step = newtonStep(covariance, fit, fit.slope() - weights_, 1e-4);
        converged_ = step.decrement <= 1e-11 * std::abs(value);
        // Newton's step overshoots where the curvature changes fast. The last one gains less than rounding can show.
        double length = 1;
        while (!converged_ && length > 1e-9 &&
               !(logPosterior(weights_ + length * step.weights, mode + length * step.latents) > value)) {
            length /= 2;
        }
        if (length <= 1e-9) {
            converged_ = step.decrement < 1e-6;
            break;
        }
        weights_ += length * step.weights;
        mode += length * step.latents;
        value = logPosterior(weights_, mode);
    }
    curvature_ = gpCurvature(covariance, SoftmaxFit(mode, classes_));
    logEvidence_ = value - 0.5 * curvature_->logDeterminant();
    // A latent variance is a difference of terms of the prior's size.
    converged_ = converged_ && std::numeric_limits<double>::epsilon() * covariance.trace() < 0.01;
}

Matrix LaplaceGp::covariances(const Matrix& cross, const Vector& priorVariances) const {
    Matrix result = -curvature_->explained(cross);
    for (Index a = 0; a < latentCount_; ++a) {
        result.col(a * (latentCount_ + 1)) += priorVariances;
    }
    return result;
}

LatentClassifier::Latents LaplaceGp::latents(const Inputs& at) const {
    const Matrix cross = kernel_(x_, at);
    return {transposeProduct(cross, weights_), covariances(cross, kernel_.diagonal(at))};
}

Matrix LaplaceGp::evidenceSensitivity() const {
    const Matrix covariance = kernel_(x_);
    const SoftmaxFit fit(timesCovariance(covariance, weights_), classes_);
    // The mode moves by (I + K W)⁻¹ ∂K a, and the evidence feels that through W alone.
    const Matrix byMode = -0.5 * fit.curvatureSlope(covariances(covariance, covariance.diagonal()));
    const Matrix u = newtonStep(covariance, fit, byMode, 1e-14).weights;
    return 0.5 * (product(weights_ + u, weights_.transpose()) + product(weights_, u.transpose()) -
                  curvature_->summedPrecision());
}

}  // namespace credence
