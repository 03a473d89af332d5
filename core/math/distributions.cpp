#include "core/math/distributions.h"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/expint.hpp>

namespace credence {
namespace {

namespace policies = boost::math::policies;
using InDoubles = policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>>;

/// Bisects on the logit: Boost's own inverse gives up on shapes far below 1.
double betaQuantile(const Beta& shape, double probability) {
    const auto logistic = [](double logit) { return 1 / (1 + std::exp(-logit)); };
    Interval bracket{-700, 40};
    while (bracket.span() > 1e-12) {
        const double reached = boost::math::ibeta(shape.alpha, shape.beta, logistic(bracket.centre()), InDoubles());
        (reached < probability ? bracket.low : bracket.high) = bracket.centre();
    }
    return logistic(bracket.centre());
}

}  // namespace

double centralZ(double probability) {
    return std::numbers::sqrt2 * boost::math::erf_inv(probability, InDoubles());
}

double studentTail(double t, double nu) {
    return 0.5 * boost::math::ibeta(nu / 2, 0.5, nu / (nu + t * t), InDoubles());
}

double lnGamma(double x) {
    return boost::math::lgamma(x, InDoubles());
}

double scaledExponentialIntegral(double x) {
    return x < 600 ? std::exp(x) * boost::math::expint(1U, x, InDoubles())
                   : (1 - (1 - (2 - (6 - 24 / x) / x) / x) / x) / x;
}

double Beta::density(double x) const {
    if (x < 0 || x > 1) {
        return 0;
    }
    const auto logPower = [](double base, double exponent) { return exponent == 0 ? 0 : exponent * std::log(base); };
    return std::exp(logPower(x, alpha - 1) + logPower(1 - x, beta - 1) - logNormaliser());
}

double Beta::cdf(double x) const {
    return boost::math::ibeta(alpha, beta, x, InDoubles());
}

Interval Beta::central(double probability) const {
    return {betaQuantile(*this, (1 - probability) / 2), betaQuantile(*this, (1 + probability) / 2)};
}

double Beta::logNormaliser() const {
    return lnGamma(alpha) + lnGamma(beta) - lnGamma(alpha + beta);
}

}  // namespace credence
