#include "core/inference/logistic.h"

#include "core/base/parallel.h"
#include "core/inference/method.h"
#include "core/math/maximise.h"
#include "core/models/classes/softmax_fit.h"

namespace credence {

namespace {

/// Σ W ⊗ φ φᵀ over the rows.
Matrix softmaxInformation(const Matrix& features, const SoftmaxFit& fit) {
    const Index size = features.cols();
    const Index latents = fit.slope().cols();
    Matrix information = Matrix::Zero(latents * size, latents * size);
    parallelFor(latents, [&](Index a) {
        for (Index b = a; b < latents; ++b) {
            information.block(a * size, b * size, size, size) = gram(features, fit.curvature(a, b));
        }
    });
    information.triangularView<Eigen::StrictlyLower>() = information.transpose();
    return information;
}

LaplaceFit logisticPosterior(const Matrix& features, const Vector& classes, double priorSd, const Matrix& start) {
    const double decay = 1 / square(priorSd);
    const auto fitAt = [&](const Vector& w) {
        return SoftmaxFit(product(features, w.reshaped(start.rows(), start.cols())), classes);
    };
    const LogDensity logPosterior = [&](const Vector& w, Vector& gradient) {
        const SoftmaxFit fit = fitAt(w);
        gradient = transposeProduct(features, fit.slope()).reshaped() - decay * w;
        return fit.logLikelihood() - 0.5 * decay * w.squaredNorm();
    };
    const auto curvature = [&](const Vector& w) {
        Matrix hessian = softmaxInformation(features, fitAt(w));
        hessian.diagonal().array() += decay;
        return hessian;
    };
    Vector near = start.reshaped();
    // With many weights one curvature costs as much as hundreds of gradients, so Newton's method only finishes the
    // climb.
    if (near.size() > 100) {
        const Vector far = Vector::Constant(near.size(), HUGE_VAL);
        near =
            maximise(logPosterior, near, {-far, far}, static_cast<int>(std::min<Index>(near.size() / 4, 500))).best();
    }
    return laplaceApproximation(logPosterior, curvature, near);
}

/// Doubles the prior's width for as long as that raises the evidence of a sample, or its widthTrial() score.
ModelSettings tuneLogistic(const Examples& examples, ModelSettings settings) {
    const Examples sample = examples.sampled(5000);
    const auto trial = widthTrial(sample);
    const Examples& known = trial ? trial->first : sample;
    double best = -HUGE_VAL;
    Matrix mode;
    for (int doubling = -3; doubling <= 5; ++doubling) {
        const LaplaceLogistic model(known.x, known.y, known.classes, std::exp2(doubling), mode);
        const double score =
            trial ? Forecast{.classes = model.forecast(trial->second.x)}.logLikelihoods(trial->second.y).sum()
                  : model.logEvidence();
        if (score < best) {
            break;
        }
        best = score;
        mode = model.mode();
        settings.weightSd = std::exp2(doubling);
    }
    return settings;
}

std::unique_ptr<PredictiveFitting> startLogistic(const Method& method, const Examples& examples,
                                                 const ModelSettings& settings) {
    const auto model = std::make_shared<LaplaceLogistic>(examples.x, examples.y, examples.classes, settings.weightSd);
    return closedForm({.classes = model}, findingsOf(method, *model));
}

double logisticBytes(const Method& /*method*/, const FitSize& size, const ModelSettings& /*settings*/) {
    const double weights = (size.inputs + 1) * std::max(size.classes - 1, 1.0);
    return sizeof(double) * (3 * square(weights) + 2 * size.cells() + 6 * size.rows * size.classes);
}

}  // namespace

Method logisticMethod() {
    return {.name = "logistic",
            .label = "Logistic",
            .traits = {.fitsValues = false},
            .begin = startLogistic,
            .bytes = logisticBytes,
            .tune = tuneLogistic};
}

LaplaceLogistic::LaplaceLogistic(const Inputs& x, const Vector& classes, Index classCount, double priorSd,
                                 const Matrix& nearby)
    : LatentClassifier(classCount), mode_(nearby.size() > 0 ? nearby : Matrix::Zero(x.cols() + 1, latentCount_)) {
    fit(featuresAt(x), classes, priorSd);
}

LaplaceLogistic::LaplaceLogistic(WhitenedGp gp, const Inputs& x, const Vector& classes, Index classCount)
    : LatentClassifier(classCount), gp_(std::move(gp)), mode_(Matrix::Zero(gp_->support().rows(), latentCount_)) {
    fit(featuresAt(x), classes, 1);
}

Matrix LaplaceLogistic::featuresAt(const Inputs& at) const {
    return gp_ ? gp_->features(at) : Basis{.kind = Basis::Kind::Identity, .size = at.cols() + 1}(at);
}

void LaplaceLogistic::fit(const Matrix& features, const Vector& classes, double priorSd) {
    const LaplaceFit fit = logisticPosterior(features, classes, priorSd, mode_);
    mode_.reshaped() = fit.mode;
    root_ = fit.precision.solveLower(Matrix::Identity(mode_.size(), mode_.size()));
    converged_ = fit.converged;
    if (features.rows() > 0) {
        logEvidence_ = fit.logIntegral() + static_cast<double>(mode_.size()) * Normal{0, priorSd}.logDensity(0);
    }
}

LatentClassifier::Latents LaplaceLogistic::latents(const Inputs& at) const {
    const Matrix features = featuresAt(at);
    std::vector<Matrix> loadings(latentCount_);
    for (Index a = 0; a < latentCount_; ++a) {
        loadings[a].noalias() = root_.middleCols(a * mode_.rows(), mode_.rows()) * features.transpose();
    }
    Latents found{product(features, mode_), innerProductsByColumn(loadings)};
    if (gp_) {
        // Away from the rows, the features leave out part of the prior variance. The rows say nothing about that part.
        const Vector leftOut = (gp_->prior().kernel.diagonal(at) - features.rowwise().squaredNorm()).cwiseMax(0);
        for (Index a = 0; a < latentCount_; ++a) {
            found.covariance.col(a * (latentCount_ + 1)) += leftOut;
        }
    }
    return found;
}

}  // namespace credence
