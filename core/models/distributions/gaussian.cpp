#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// y = f + sd · a standard normal
class GaussianNoise final : public Family {
public:
    LogTerms at(double y, double f, double sd) const override {
        const double precision = 1 / square(sd);
        return {-0.5 * square(y - f) * precision, (y - f) * precision, precision};
    }
    double constant(double /*y*/, double sd) const override { return -std::log(sd) - 0.5 * logTwoPi; }
    Total total(const Vector& y, const Vector& f, double sd, Vector& slopes) const override {
        slopes = (y - f) / square(sd);
        const double squares = slopes.squaredNorm() * square(sd);
        const auto rows = static_cast<double>(y.size());
        return {-0.5 * squares - rows * std::log(sd), squares - rows};
    }
    Vector logLikelihoods(double y, const Vector& f, const Vector& sds) const override {
        return -0.5 * (((y - f.array()) / sds.array()).square() + logTwoPi) - sds.array().log();
    }
    double simulate(double f, double sd, RandomStream& stream) const override { return f + sd * stream.normal(); }
    bool isGaussian() const override { return true; }
    double information(double /*f*/, double sd) const override { return 1 / square(sd); }
    double variance(double /*f*/, double sd) const override { return square(sd); }
    double cdf(double y, double f, double sd) const override { return normalCdf((y - f) / sd); }
};

}  // namespace

std::shared_ptr<const Family> gaussianFamily() {
    return std::make_shared<GaussianNoise>();
}

const WeightPrior& gaussianPrior() {
    static const WeightPrior prior{.at = [](double u) { return LogTerms{-0.5 * (u * u + logTwoPi), -u, 1}; },
                                   .draw = [](RandomStream& stream) { return stream.normal(); },
                                   .isGaussian = true,
                                   .isLogConcave = true};
    return prior;
}

Distribution gaussianDistribution() {
    const LikelihoodKind likelihood{
        .label = "Gaussian",
        .family = [](double /*nu*/) { return gaussianFamily(); },
        .spellings = {.equation = "Normal($μ_i$, $σ_y$)", .statement = "normal({eta}, {scale})"}};
    const PriorKind prior{.label = "Gaussian",
                          .density = gaussianPrior(),
                          .spellings = {.equation = "Normal(0, {scale})", .statement = "normal({centre}, {scale})"}};
    return {"gaussian", likelihood, prior};
}

}  // namespace credence
