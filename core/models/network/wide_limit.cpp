#include "core/models/network/wide_limit.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/math/cholesky.h"
#include "core/math/distributions.h"
#include "core/math/least_squares.h"

namespace credence {
namespace {

using std::numbers::pi;

/// φ(u) = Σ weight · erf(scale · u)
struct ErfMixture {
    Vector scales;
    Vector weights;
};

/// tanh is a scale mixture of error functions, since the logistic distribution is one of Gaussians. Six terms fitted
/// by least squares give its Gaussian expectations in closed form at any variance.
const ErfMixture& tanhMixture() {
    static const ErfMixture mixture = [] {
        const Vector scales = toVector(evenGrid({std::log(0.42), std::log(1.75)}, 6)).array().exp();
        const Vector u = toVector(evenGrid({0, 12}, 400));
        const Matrix errorFunctions = (u * scales.transpose()).unaryExpr([](double value) { return std::erf(value); });
        return ErfMixture{scales, leastSquares(errorFunctions, u.array().tanh()).solution};
    }();
    return mixture;
}

/// E[φ(u) φ(v)] and E[φ′(u) φ′(v)] for zero-mean Gaussians with these variances and covariance.
std::pair<double, double> expectations(Activation activation, double uu, double vv, double uv) {
    if (activation == Activation::Relu) {
        const double size = std::sqrt(uu * vv);
        const double angle = size > 0 ? std::acos(std::clamp(uv / size, -1.0, 1.0)) : pi;
        return {size * (std::sin(angle) + (pi - angle) * std::cos(angle)) / (2 * pi), (pi - angle) / (2 * pi)};
    }
    static const ErfMixture plain{Vector::Ones(1), Vector::Ones(1)};
    const ErfMixture& mixture = activation == Activation::Erf ? plain : tanhMixture();
    std::pair<double, double> total;
    for (Index i = 0; i < mixture.scales.size(); ++i) {
        for (Index j = 0; j < mixture.scales.size(); ++j) {
            const double a = mixture.scales[i];
            const double b = mixture.scales[j];
            const double adjacent =
                std::sqrt(1 + 2 * a * a * uu + 2 * b * b * vv + 4 * square(a * b) * std::max(0.0, uu * vv - uv * uv));
            total.first += mixture.weights[i] * mixture.weights[j] * 2 / pi * std::atan(2 * a * b * uv / adjacent);
            total.second += mixture.weights[i] * mixture.weights[j] * 4 / pi * a * b / adjacent;
        }
    }
    return total;
}

Matrix normals(Index rows, Index columns, RandomStream stream) {
    Matrix result(rows, columns);
    for (double& value : result.reshaped()) {
        value = stream.normal();
    }
    return result;
}

Matrix activated(Activation activation, const Matrix& values) {
    if (activation == Activation::Relu) {
        return values.cwiseMax(0);
    }
    if (activation == Activation::Tanh) {
        return values.cast<float>().array().tanh().cast<double>();
    }
    return values.unaryExpr([](double value) { return std::erf(value); });
}

}  // namespace

WidePrior::Limit WidePrior::limit(double x, double other) const {
    const auto next = [this](double moment) { return square(biasSd) + square(weightSd) * moment; };
    double uu = next(x * x);
    double vv = next(other * other);
    Limit result{next(x * other), next(x * other)};
    for (int layer = 0; layer < depth; ++layer) {
        const auto [values, slopes] = expectations(activation, uu, vv, result.kernel);
        result = {next(values), next(values) + square(weightSd) * slopes * result.tangent};
        if (layer + 1 < depth) {
            uu = next(expectations(activation, uu, uu, uu).first);
            vv = next(expectations(activation, vv, vv, vv).first);
        }
    }
    return result;
}

Matrix WidePrior::kernel(const Vector& a, const Vector& b) const {
    const bool symmetric = &a == &b;
    Matrix result(a.size(), b.size());
    parallelFor(b.size(), [&](Index j) {
        for (Index i = symmetric ? j : 0; i < a.size(); ++i) {
            result(i, j) = limit(a[i], b[j]).kernel;
        }
    });
    if (symmetric) {
        result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
    }
    return result;
}

Matrix WidePrior::features(const Vector& x, Index width, std::uint64_t seed, std::uint64_t member) const {
    Matrix h(x.size(), 2);
    h << Vector::Constant(x.size(), biasSd), weightSd * x;
    for (int layer = 0; layer < depth; ++layer) {
        const RandomStream stream(seed + (static_cast<std::uint64_t>(layer) << 32U), "layer", member);
        Matrix before;
        if (h.cols() <= std::max<Index>(2, x.size())) {
            before = product(h, normals(h.cols(), width, stream));
        } else {
            // Given the layer below, each unit is N(0, H Hᵀ) across x: drawing that saves the width² weights.
            const Matrix covariance = gram(h.transpose());
            before = Cholesky(covariance, covariance.trace(), 1e-13 * covariance.trace())
                         .timesLower(normals(x.size(), width, stream));
        }
        h.resize(x.size(), width + 1);
        h << Vector::Constant(x.size(), biasSd),
            weightSd / std::sqrt(static_cast<double>(width)) * activated(activation, before);
    }
    return h;
}

Vector WidePrior::outputs(const Vector& x, Index width, std::uint64_t seed, std::uint64_t member) const {
    return features(x, width, seed, member) * Vector(normals(width + 1, 1, RandomStream(seed, "output", member)));
}

}  // namespace credence
