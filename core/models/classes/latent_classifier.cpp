#include "core/models/classes/latent_classifier.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"
#include "core/math/quadrature.h"
#include "core/models/classes/softmax_fit.h"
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

/// A lower-triangular root, in which a direction that rounding has left without variance gets none.
Matrix semidefiniteRoot(Matrix a) {
    const double leastPivot = 1e-14 * std::abs(a.trace());
    for (Index k = 0; k < a.rows(); ++k) {
        const Index below = a.rows() - k - 1;
        a.col(k) *= a(k, k) > leastPivot ? 1 / std::sqrt(a(k, k)) : 0;
        a.col(k).head(k).setZero();
        a.bottomRightCorner(below, below) -= a.col(k).tail(below).lazyProduct(a.col(k).tail(below).transpose());
    }
    return a;
}

/// The logits at one place: a row for each row of standard `normals`.
Matrix drawnLogits(const Matrix& contrasts, const Matrix& mean, const Matrix& covariance, const Matrix& normals) {
    const Matrix root = product(contrasts, semidefiniteRoot(covariance.reshaped(mean.size(), mean.size())));
    return normals.lazyProduct(root.transpose()).rowwise() + product(mean, contrasts.transpose()).row(0);
}

}  // namespace

Matrix innerProductsByColumn(const std::vector<Matrix>& parts) {
    const Index count = std::ssize(parts);
    Matrix result(parts.front().cols(), count * count);
    for (Index a = 0; a < count; ++a) {
        for (Index b = 0; b <= a; ++b) {
            result.col(a * count + b) = parts[a].cwiseProduct(parts[b]).colwise().sum();
            result.col(b * count + a) = result.col(a * count + b);
        }
    }
    return result;
}

ClassForecast LatentClassifier::forecast(const Inputs& at) const {
    static const LogisticQuadrature quadrature;
    constexpr Index drawCount = 512;
    const Matrix contrasts = classContrasts(latentCount_ + 1);
    const Matrix normals = latentCount_ > 1 ? evenNormals(drawCount, latentCount_) : Matrix();
    Matrix probabilities(at.rows(), latentCount_ + 1);
    Vector entropy(at.rows());
    parallelBlocks(at.rows(), latentCount_ < 16 ? 128 : 16, [&](Index start, Index length) {
        const Latents f = latents(at.middleRows(start, length));
        DrawAverage average(normals.rows(), probabilities.cols());
        for (Index row = 0; row < length; ++row) {
            if (latentCount_ == 1) {
                const double sd = std::sqrt(std::max(f.covariance(row, 0), 0.0));
                std::tie(probabilities(start + row, 1), entropy[start + row]) = quadrature(f.mean(row, 0), sd);
                probabilities(start + row, 0) = quadrature(-f.mean(row, 0), sd).first;
                continue;
            }
            average.probabilities.setZero();
            average.entropy.setZero();
            average.addLogits(drawnLogits(contrasts, f.mean.row(row), f.covariance.row(row), normals).cast<float>(),
                              1.0 / drawCount);
            probabilities.row(start + row) = average.probabilities.colwise().sum();
            entropy[start + row] = average.entropy.sum();
        }
    });
    return ClassForecast::of(std::move(probabilities), entropy);
}

std::vector<Matrix> LatentClassifier::draws(const Inputs& at, Index count) const {
    const Latents f = latents(at);
    const Matrix contrasts = classContrasts(latentCount_ + 1);
    const Matrix normals = DrawSource{.count = count}.normals(latentCount_).transpose();
    std::vector<Matrix> result(count, Matrix(at.rows(), contrasts.rows()));
    for (Index row = 0; row < at.rows(); ++row) {
        const Matrix drawn = softmaxRows(drawnLogits(contrasts, f.mean.row(row), f.covariance.row(row), normals));
        for (Index draw = 0; draw < count; ++draw) {
            result[draw].row(row) = drawn.row(draw);
        }
    }
    return result;
}

}  // namespace credence
