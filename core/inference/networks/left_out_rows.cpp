#include "core/inference/networks/left_out_rows.h"

#include <boost/math/tools/minima.hpp>

#include "core/inference/networks/gauss_newton.h"
#include "core/inference/quantile_residual.h"
#include "core/math/band_check.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

/// Of f at each row, under Laplace's approximation about one of the belief's networks. Of a large network only the last
/// layer counts, and they are 0 if even that is large.
Vector linearisedVariances(const NetworkProblem& problem, const NetworkBelief& belief) {
    constexpr Index mostFreeWeights = 1500;
    const Index weights = problem.architecture.weights();
    const Index firstFree = weights > mostFreeWeights ? problem.architecture.layers().back().offset : 0;
    if (weights - firstFree > mostFreeWeights) {
        return Vector::Zero(problem.rows());
    }
    const VectorF network = belief.linearisation ? belief.linearisation->mode : VectorF(belief.draws.col(0));
    NetworkBelief linearised = NetworkBelief::evenly(network);
    linearised.linearisation = gaussNewtonCurvature(problem, network, firstFree);
    return NetworkPredictive(problem, linearised).marginals(problem.x.cast<double>()).variance;
}

}  // namespace

LeftOutRows::LeftOutRows(const NetworkProblem& problem, const NetworkBelief& belief)
    : family_(problem.likelihood.family ? problem.likelihood.family : gaussianFamily()),
      allRows_(static_cast<double>(problem.rows())) {
    constexpr std::size_t mostRows = 1000;
    constexpr double mostLeverage = 0.999;
    const NetworkProblem sample = problem.withRows(sampleRows(problem.rows(), mostRows));
    x_ = sample.x.cast<double>();
    y_ = sample.y.col(0).cast<double>();
    knownErrors_ = sample.y.cols() > 1 ? Vector(sample.y.col(1).cast<double>()) : Vector(Vector::Zero(y_.size()));
    const Marginals fit = NetworkPredictive(sample, belief).marginals(x_);
    noiseSds_ = fit.noiseVariance.cwiseSqrt();

    // The rows outside the sample narrow the posterior in proportion.
    const Vector sensitivities = linearisedVariances(sample, belief) * static_cast<double>(y_.size()) / allRows_;

    leverages_ = means_ = variances_ = Vector(y_.size());
    for (Index row = 0; row < y_.size(); ++row) {
        const double f = fit.mean[row];
        const double sd = noiseSdAt(row, 1);
        leverages_[row] = std::min(sensitivities[row] * family_->information(f, sd), mostLeverage);
        means_[row] = f - sensitivities[row] * family_->at(y_[row], f, sd).slope / (1 - leverages_[row]);
        variances_[row] = fit.variance[row] / (1 - leverages_[row]);
    }
}

double LeftOutRows::noiseFactor() const {
    // A left-out error has the noise's variance divided by 1 − leverage.
    const Vector errors = (y_ - means_).array() * (1 - leverages_.array()).sqrt();
    const auto loss = [&](double logFactor) {
        // The level that training assumed counts as one more row, so that a perfect fit keeps some noise.
        double total = logFactor + 0.5 * std::exp(-2 * logFactor);
        for (Index row = 0; row < errors.size(); ++row) {
            const double sd = noiseSdAt(row, std::exp(logFactor));
            total -= family_->at(errors[row], 0, sd).value + family_->constant(errors[row], sd);
        }
        return total;
    };
    constexpr double widestLogFactor = 10;
    constexpr int bits = 20;
    const double best = boost::math::tools::brent_find_minima(loss, -widestLogFactor, widestLogFactor, bits).first;
    // An uncertain noise makes the prediction a Student's t, whose variance is larger by ν / (ν − 2). Tuning has
    // used some of the degrees of freedom, at most one for each input's scale, of which half are counted.
    constexpr double leastDegreesOfFreedom = 2.5;
    const double nu =
        std::max(allRows_ * (1 - leverages_.mean()) - 0.5 * static_cast<double>(x_.cols()), leastDegreesOfFreedom);
    return std::exp(best) * std::sqrt(nu / (nu - 2));
}

std::optional<std::string> LeftOutRows::contradiction(std::uint64_t seed, bool noiseWasTuned) const {
    if (noiseWasTuned && allRows_ == 1) {
        return singleRowFinding;
    }
    // What is left of data without noise is only the network's own small error, which always has a pattern.
    constexpr double negligibleNoise = 1e-3;
    if (noiseWasTuned && noiseSds_.mean() < negligibleNoise && knownErrors_.isZero()) {
        return std::nullopt;
    }
    const Vector nodes = Vector::LinSpaced(41, -5, 5);
    const Vector weights = (-0.5 * nodes.array().square()).exp();
    RandomStream stream(seed, "left out");
    Vector residuals(y_.size());
    for (Index row = 0; row < y_.size(); ++row) {
        const FamilyMixture prediction{means_[row] + std::sqrt(variances_[row]) * nodes.array(),
                                       Vector::Constant(nodes.size(), noiseSdAt(row, 1)), weights};
        residuals[row] = quantileResidual(*family_, y_[row], prediction, stream);
    }
    if (const double size = residuals.norm() / std::sqrt(residuals.size()); noiseWasTuned && size < 1) {
        residuals /= size;
    }
    return x_.cols() == 1 ? bandContradiction(residuals, x_.col(0)) : bandContradiction(residuals);
}

}  // namespace credence
