#include "core/inference/stochastic_vi.h"

#include "core/base/cancellation.h"
#include "core/base/random.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

constexpr int variationalSteps = 600;
constexpr Index samplesPerStep = 8;
/// The learning rate falls geometrically, from the first rate to this share of it.
constexpr double firstViRate = 0.1;
constexpr double lastViRateShare = 0.03;
/// Gradients are clipped at this many standard deviations, so that one sample in a steep tail cannot wreck the fit.
constexpr double largestWhitenedGradient = 20;
/// A sample where the density is 0 has no gradient. It counts as one that pushes inwards this many times its distance.
constexpr double pushFromOutside = 5;
/// The most that one step may change the Cholesky factor, relative to itself.
constexpr double largestFactorChange = 0.3;

}  // namespace

Matrix mirroredNormals(Index dimension, Index count, std::uint64_t seed, int round) {
    RandomStream stream(seed, "multilevel", round);
    Matrix normals(dimension, count);
    for (Index draw = 0; draw < count; ++draw) {
        normals.col(draw) = draw % 2 == 0 ? Vector(Vector::NullaryExpr(dimension, [&] { return stream.normal(); }))
                                          : Vector(-normals.col(draw - 1));
    }
    return normals;
}

StochasticVi::StochasticVi(Index dimension, Index correlated, std::uint64_t seed)
    : seed_(seed),
      mean_(Vector::Zero(dimension)),
      lower_(Matrix::Identity(correlated, correlated)),
      sds_(Vector::Ones(dimension - correlated)) {}

bool StochasticVi::done() const {
    return steps_ >= variationalSteps;
}

Vector StochasticVi::fromNormals(const Vector& normals) const {
    Vector point = mean_;
    point.head(lower_.rows()) += lower_ * normals.head(lower_.rows());
    point.tail(sds_.size()) += sds_.cwiseProduct(normals.tail(sds_.size()));
    return point;
}

// A sample is x = μ + L ε. The gradient of ln p(x) − ln q(x) by ε is
//     g = Lᵀ ∇ln p(x) + ε,
// which is 0 for every ε once q equals p (Roeder, Wu and Duvenaud, 2017). In the coordinates ε the Fisher information
// is constant, so the natural gradient steps are
//     μ ← μ + rate · L E[g],    L ← L (I + ½ rate · lower(E[g εᵀ])).
// The diagonal of the last factor is taken as an exponential, which keeps it positive.
void StochasticVi::step(const LogDensity& target) {
    const Index correlated = lower_.rows();
    const Index independent = sds_.size();
    const Matrix normals = mirroredNormals(mean_.size(), samplesPerStep, seed_, steps_ + 2);
    Matrix g = normals;
    Vector gradient;
    for (Index draw = 0; draw < samplesPerStep; ++draw) {
        throwIfCancelled();
        if (std::isfinite(target(fromNormals(normals.col(draw)), gradient))) {
            g.col(draw).head(correlated) += lower_.transpose() * gradient.head(correlated);
            g.col(draw).tail(independent) += sds_.cwiseProduct(gradient.tail(independent));
        } else {
            g.col(draw) *= -pushFromOutside;
        }
    }
    const double rate = firstViRate * std::pow(lastViRateShare, 1.0 * steps_ / variationalSteps);
    const Matrix moves = rate / samplesPerStep * g.cwiseMax(-largestWhitenedGradient).cwiseMin(largestWhitenedGradient);

    Matrix factorChange =
        product(moves.topRows(correlated), normals.topRows(correlated).transpose()).triangularView<Eigen::Lower>();
    factorChange /= std::max(2.0, factorChange.norm() / largestFactorChange);
    factorChange.diagonal() = factorChange.diagonal().array().exp();

    mean_ = fromNormals(moves.rowwise().sum());
    lower_ = product(lower_, factorChange);
    sds_.array() *= (0.5 * moves.cwiseProduct(normals).bottomRows(independent).rowwise().sum().array()).exp();
    ++steps_;
}

double StochasticVi::elbo(const LogDensity& target) const {
    constexpr Index samples = 400;
    const Matrix normals = mirroredNormals(mean_.size(), samples, seed_, 1);
    double sum = 0;
    Vector unused;
    for (const auto& draw : normals.colwise()) {
        throwIfCancelled();
        sum += target(fromNormals(draw), unused) +
               0.5 * (draw.squaredNorm() + logTwoPi * static_cast<double>(draw.size()));
    }
    return sum / samples + lower_.diagonal().array().log().sum() + sds_.array().log().sum();
}

}  // namespace credence
