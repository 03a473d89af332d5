#include "core/inference/logistic.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/inference/method.h"

namespace credence {

namespace {

Matrix withConstant(const Inputs& x) {
    return Basis{.kind = Basis::Kind::Identity, .size = x.cols() + 1}(x);
}

LaplaceFit logisticPosterior(const Matrix& features, const Vector& targets, double priorSd) {
    const double decay = 1 / square(priorSd);
    const LogDensity logPosterior = [&](const Vector& w, Vector& gradient) {
        const LogisticFit fit(features * w, targets);
        gradient = features.transpose() * fit.slope - decay * w;
        return fit.logLikelihood - 0.5 * decay * w.squaredNorm();
    };
    const auto curvature = [&](const Vector& w) {
        const Vector roots = LogisticFit(features * w, targets).curvature.cwiseSqrt();
        Matrix hessian = decay * Matrix::Identity(w.size(), w.size());
        for (Index start = 0; start < features.rows(); start += 2048) {
            throwIfCancelled();
            const Index rows = std::min<Index>(2048, features.rows() - start);
            hessian += gram(roots.segment(start, rows).asDiagonal() * features.middleRows(start, rows));
        }
        return hessian;
    };
    return laplaceApproximation(logPosterior, curvature, Vector::Zero(features.cols()));
}

/// The prior under which a sample of the rows is most probable, among powers of 2.
ModelSettings tuneLogistic(const Examples& examples, ModelSettings settings) {
    const Examples sample = examples.sampled(5000);
    double best = -HUGE_VAL;
    for (int doubling = -3; doubling <= 5; ++doubling) {
        const double evidence = LaplaceLogistic(sample.x, sample.y, sample.classes, std::exp2(doubling)).logEvidence();
        if (evidence < best) {
            break;
        }
        best = evidence;
        settings.weightSd = std::exp2(doubling);
    }
    return settings;
}

std::unique_ptr<Fitting> startLogistic(const Method& /*method*/, const Examples& examples,
                                       const ModelSettings& settings) {
    const auto model = std::make_shared<LaplaceLogistic>(examples.x, examples.y, examples.classes, settings.weightSd);
    return closedForm({.classes = model}, {.logEvidence = model->logEvidence()});
}

}  // namespace

Method logisticMethod() {
    return {.name = "logistic",
            .label = "Logistic",
            .traits = {.fitsValues = false},
            .begin = startLogistic,
            .tune = tuneLogistic};
}

LaplaceLogistic::LaplaceLogistic(const Inputs& x, const Vector& classes, Index classCount, double priorSd) {
    const Matrix targets = indicators(classes, classCount);
    const Matrix features = withConstant(x);
    problems_ = targets.cols();
    weights_.resize(problems_);
    parallelFor(problems_, [&](Index k) { weights_[k] = logisticPosterior(features, targets.col(k), priorSd); });
    for (const auto& gaussian : weights_) {
        logEvidence_ += x.rows() == 0 ? 0
                                      : gaussian->logIntegral() +
                                            static_cast<double>(features.cols()) * Normal{0, priorSd}.logDensity(0);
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
