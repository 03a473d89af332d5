#include <boost/math/special_functions/gamma.hpp>

#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// A positive target with mean e^f, whose standard deviation is `sd` times its mean. With the shape a = 1/sd² and the
/// ratio r = y / e^f:  ln p = a (ln r − r + 1) + a ln a − a − ln Γ(a) − ln y.
class GammaScatter final : public LogLinkFamily {
public:
    LogTerms at(double y, double f, double sd) const override {
        const double shape = shapeOf(sd);
        const double logRatio = std::log(y) - f;
        const double ratio = std::exp(logRatio);
        return {shape * (logRatio - ratio + 1), shape * (ratio - 1), shape * ratio};
    }
    double constant(double y, double sd) const override { return logNormaliser(shapeOf(sd)) - std::log(y); }

    /// The derivative of a by ln sd is −2a.
    Total total(const Vector& y, const Vector& f, double sd, Vector& slopes) const override {
        const double shape = shapeOf(sd);
        const Eigen::ArrayXd logRatios = y.array().log() - f.array();
        const Eigen::ArrayXd excesses = logRatios.exp() - 1;
        slopes = shape * excesses;
        const double fit = (logRatios - excesses).sum();
        const auto rows = static_cast<double>(y.size());
        return {shape * fit + rows * logNormaliser(shape),
                -2 * shape * (fit + rows * (std::log(shape) - digamma(shape)))};
    }

    double simulate(double f, double sd, RandomStream& stream) const override {
        return support().clamp(mean(f) * stream.gamma(shapeOf(sd)) / shapeOf(sd));
    }
    double information(double /*f*/, double sd) const override { return shapeOf(sd); }
    double variance(double f, double sd) const override { return square(sd * mean(f)); }

    double cdf(double y, double f, double sd) const override {
        namespace policies = boost::math::policies;
        constexpr double largeShape = 60;
        const double shape = shapeOf(sd);
        const double ratio = std::clamp(y / mean(f), 0.0, largestValue);
        if (!(ratio > 0)) {
            return 0;
        }
        if (shape >= largeShape) {  // Wilson and Hilferty's cube root, within 10⁻⁴ from here on
            const double variance = 1 / (9 * shape);
            return normalCdf((std::cbrt(ratio) - 1 + variance) / std::sqrt(variance));
        }
        return boost::math::gamma_p(shape, shape * ratio, policies::make_policy(policies::promote_double<false>()));
    }

    double suiting(double sum, double count) const override { return sum > 0 ? std::log(sum / count) : 0; }
    Interval support() const override { return {1 / largestValue, largestValue}; }
    const char* supportInWords() const override { return "only numbers above 0"; }
    Moments moments(Normal f, double sd) const override {
        Moments found = logNormalMoments(f);
        found.noise = square(sd) * (square(found.mean) + found.variance);
        return found;
    }

private:
    static double logNormaliser(double shape) { return shape * (std::log(shape) - 1) - lnGamma(shape); }
};

}  // namespace

Distribution gammaDistribution() {
    const LikelihoodKind likelihood{
        .label = "Gamma (positive)",
        .family = [](double /*nu*/) -> std::shared_ptr<const Family> { return std::make_shared<GammaScatter>(); },
        .spellings = {.equation = "Gamma(mean $μ_i$, shape = 1/dispersion²)",
                      .statement = "gamma(1 / ({scale} * {scale}), exp(-{eta}) / ({scale} * {scale}))"}};
    return {"gamma", likelihood};
}

}  // namespace credence
