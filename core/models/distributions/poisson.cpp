#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// p(y | f) = λ^y e^(−λ) / y!, with λ = e^f
class PoissonCounts final : public CountFamily {
public:
    LogTerms at(double y, double f, double /*sd*/) const override {
        const double rate = std::exp(f);
        return {y * f - rate, y - rate, rate};
    }
    double constant(double y, double /*sd*/) const override { return -lnGamma(y + 1); }
    Total total(const Vector& y, const Vector& f, double /*sd*/, Vector& slopes) const override {
        slopes = f.array().exp();
        const double value = y.dot(f) - slopes.sum();
        slopes = y - slopes;
        return {value};
    }
    double simulate(double f, double /*sd*/, RandomStream& stream) const override { return stream.poisson(mean(f)); }
    double variance(double f, double /*sd*/) const override { return mean(f); }

    double cdf(double y, double f, double /*sd*/) const override {
        const double rate = mean(f);
        if (y >= 60) {  // Wilson and Hilferty's cube root, within 10⁻⁴ from here on
            const double spread = 1 / (9 * (y + 1));
            return normalCdf((1 - spread - std::cbrt(rate / (y + 1))) / std::sqrt(spread));
        }
        double total = 0;
        double term = std::exp(-rate);
        for (int count = 1; count <= y + 1; ++count) {
            total += term;
            term *= rate / count;
        }
        return total;
    }

    Moments moments(Normal f, double /*sd*/) const override {
        Moments found = logNormalMoments(f);
        found.noise = found.mean;
        return found;
    }
};

}  // namespace

Distribution poissonDistribution() {
    const LikelihoodKind likelihood{
        .label = "Poisson (counts)",
        .family = [](double /*nu*/) -> std::shared_ptr<const Family> { return std::make_shared<PoissonCounts>(); },
        .spellings = {.equation = "Poisson($μ_i$)", .statement = "poisson(exp({eta}))"}};
    return {"poisson", likelihood};
}

}  // namespace credence
