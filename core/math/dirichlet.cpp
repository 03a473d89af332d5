#include "core/math/dirichlet.h"

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>

#include "core/base/random.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

using NoPromotion = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double trigamma(double x) {
    return boost::math::trigamma(x, NoPromotion());
}

}  // namespace

double digamma(double x) {
    return boost::math::digamma(x, NoPromotion());
}

double Dirichlet::logNormaliser() const {
    return alpha.unaryExpr(&lnGamma).sum() - lnGamma(alpha.sum());
}

double Dirichlet::expectedEntropy() const {
    return digamma(alpha.sum() + 1) - mean().dot((alpha.array() + 1).matrix().unaryExpr(&digamma));
}

Matrix Dirichlet::draws(Index count, std::uint64_t seed) const {
    RandomStream stream(seed, "dirichlet");
    const auto inner = [&] { return std::max(stream.uniform(), 1e-12); };
    Matrix result(count, alpha.size());
    for (Index draw = 0; draw < count; ++draw) {
        // Gamma(α) = Gamma(α + 1) U^(1/α), in logarithms, since it underflows for a small α.
        for (Index k = 0; k < alpha.size(); ++k) {
            result(draw, k) = std::log(boost::math::gamma_p_inv(alpha[k] + 1, inner(), NoPromotion()));
            result(draw, k) += std::log(inner()) / alpha[k];
        }
        result.row(draw) = (result.row(draw).array() - result.row(draw).maxCoeff()).exp();
        result.row(draw) /= result.row(draw).sum();
    }
    return result;
}

double dirichletDivergence(std::span<const double> alpha, std::span<const double> beta, std::span<double> slopes) {
    const double total = std::accumulate(alpha.begin(), alpha.end(), 0.0);
    const double excess = total - std::accumulate(beta.begin(), beta.end(), 0.0);
    const double shared = excess * trigamma(total);
    double value = lnGamma(total) - excess * digamma(total);
    for (std::size_t k = 0; k < alpha.size(); ++k) {
        value += (alpha[k] - beta[k]) * digamma(alpha[k]) - lnGamma(alpha[k]);
        slopes[k] = (alpha[k] - beta[k]) * trigamma(alpha[k]) - shared;
    }
    return value;
}

}  // namespace credence
