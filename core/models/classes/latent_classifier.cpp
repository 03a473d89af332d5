#include "core/models/classes/latent_classifier.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"
#include "core/models/predictive.h"

namespace credence {
namespace {

template <typename Values>
auto logLogistic(const Values& f) {
    return f.min(0) - (-f.abs()).exp().log1p();
}

/// E[σ(f)] and E[H(σ(f))] for a Gaussian f.
class LogisticQuadrature {
public:
    LogisticQuadrature() {
        standardWeights_ /= standardWeights_.sum();
        const Nodes chance = logLogistic(logits_).exp();
        entropy_ = entropyAt(logits_);
        // What σ adds to the probit Φ(f/1.7), whose mean is a closed form.
        remainder_ = chance - logits_.unaryExpr([](double f) { return normalCdf(f / probitScale); });
    }

    std::pair<double, double> operator()(double mean, double sd) const {
        if (sd < 1.5) {
            const Nodes f = mean + sd * standard_;
            return {(standardWeights_ * logLogistic(f).exp()).sum(), (standardWeights_ * entropyAt(f)).sum()};
        }
        // A wide Gaussian would step over the logistic's bend, so the nodes stay on the bend instead.
        const Nodes weights =
            (logits_[1] - logits_[0]) * Normal{0, sd}.peak() * (-0.5 * ((logits_ - mean) / sd).square()).exp();
        return {std::clamp(normalCdf(mean / std::hypot(sd, probitScale)) + (weights * remainder_).sum(), 0.0, 1.0),
                (weights * entropy_).sum()};
    }

private:
    using Nodes = Eigen::Array<double, 40, 1>;
    static constexpr double probitScale = 1.7;

    static double normalCdf(double z) { return 0.5 * std::erfc(-z / std::sqrt(2.0)); }
    static Nodes entropyAt(const Nodes& f) {
        const Nodes tail = (-f.abs()).exp();
        return (1 + tail).log() + f.abs() * tail / (1 + tail);
    }

    Nodes standard_ = Nodes::LinSpaced(-7, 7);
    Nodes standardWeights_ = (-0.5 * standard_.square()).exp();
    Nodes logits_ = Nodes::LinSpaced(-18, 18);
    Nodes entropy_;
    Nodes remainder_;
};

/// A row for each problem and a column for each draw, in mirrored pairs.
Matrix baseNormals(Index problems, Index count) {
    const Matrix half = DrawSource{.count = (count + 1) / 2}.normals(problems);
    Matrix normals(problems, count);
    normals << half, -half.leftCols(count / 2);
    return normals;
}

}  // namespace

LogisticFit::LogisticFit(const Vector& f, const Vector& targets)
    : logLikelihood(logLogistic((2 * targets.array() - 1) * f.array()).sum()),
      chance(logLogistic(f.array()).exp()),
      slope(targets - chance),
      curvature((logLogistic(f.array()) + logLogistic(-f.array())).exp()) {}

Matrix LatentClassifier::indicators(const Vector& classes, Index classCount) {
    Matrix all(classes.size(), classCount);
    for (Index k = 0; k < classCount; ++k) {
        all.col(k) = (classes.array() == static_cast<double>(k)).cast<double>();
    }
    return all.rightCols(classCount == 2 ? 1 : classCount);
}

ClassForecast LatentClassifier::forecast(const Inputs& at) const {
    static const LogisticQuadrature quadrature;
    const Matrix normals = baseNormals(problems_, 256);
    Matrix probabilities(at.rows(), std::max<Index>(problems_, 2));
    Vector entropy(at.rows());
    parallelBlocks(at.rows(), 128, [&](Index start, Index length) {
        const Latents f = latents(at.middleRows(start, length));
        if (problems_ == 1) {
            for (Index row = 0; row < length; ++row) {
                std::tie(probabilities(start + row, 1), entropy[start + row]) =
                    quadrature(f.mean(row, 0), f.sd(row, 0));
                probabilities(start + row, 0) = quadrature(-f.mean(row, 0), f.sd(row, 0)).first;
            }
            return;
        }
        const Eigen::ArrayXXf mean = f.mean.cast<float>();
        const Eigen::ArrayXXf sd = f.sd.cast<float>();
        DrawAverage average(length, problems_);
        Eigen::ArrayXXf drawn;
        for (Index draw = 0; draw < normals.cols(); ++draw) {
            drawn = mean + sd.rowwise() * normals.col(draw).cast<float>().transpose().array();
            drawn = logLogistic(drawn);
            average.addLogits(drawn.matrix(), 1 / static_cast<double>(normals.cols()));
        }
        probabilities.middleRows(start, length) = average.probabilities;
        entropy.segment(start, length) = average.entropy;
    });
    return ClassForecast::of(std::move(probabilities), entropy);
}

std::vector<Matrix> LatentClassifier::draws(const Inputs& at, Index count) const {
    const Latents f = latents(at);
    const Matrix normals = DrawSource{.count = count}.normals(problems_);
    std::vector<Matrix> result;
    for (Index draw = 0; draw < count; ++draw) {
        const Array drawn = f.mean + f.sd * normals.col(draw).asDiagonal();
        Matrix logits = logLogistic(drawn);
        if (problems_ == 1) {
            logits = Matrix::Zero(at.rows(), 2);
            logits.col(1) = drawn;
        }
        result.push_back(softmaxRows(logits));
    }
    return result;
}

}  // namespace credence
