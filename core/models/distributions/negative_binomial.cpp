#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// A Poisson count whose rate is e^f times a gamma variable of mean 1 and shape φ = 1/sd²:
/// ln p = R(y) − ln y! + y f − (y + φ) ln(1 + e^f/φ), with R(y) = Σ ln(1 + k/φ) over k < y.
class OverdispersedCounts final : public CountFamily {
public:
    LogTerms at(double y, double f, double sd) const override {
        const double shape = shapeOf(sd);
        const double odds = mean(f) / shape;
        const double share = odds / (1 + odds);
        return {y * f - (y + shape) * std::log1p(odds), y - (y + shape) * share, (y + shape) * share / (1 + odds)};
    }
    double constant(double y, double sd) const override { return rising(y, shapeOf(sd)) - lnGamma(y + 1); }

    Total total(const Vector& y, const Vector& f, double sd, Vector& slopes) const override {
        const double shape = shapeOf(sd);
        const Eigen::ArrayXd growth = 1 + f.array().exp() / shape;
        const Eigen::ArrayXd logs = growth.log();
        slopes = y.array() - (y.array() + shape) * (1 - 1 / growth);
        Total sum{y.dot(f) - ((y.array() + shape) * logs).sum(), 2 * (shape * logs.sum() + slopes.sum() - y.sum())};
        std::vector<Total> small{{0}};  // R and its derivative, for the counts that are common
        for (const double count : y) {
            while (count <= 256 && static_cast<double>(small.size()) <= count) {
                const double k = static_cast<double>(small.size()) - 1;
                small.push_back(
                    {small.back().value + std::log1p(k / shape), small.back().byLogSd + 2 * k / (shape + k)});
            }
            const Total own = count <= 256 ? small[static_cast<std::size_t>(count)]
                                           : Total{rising(count, shape),
                                                   2 * (count - shape * (digamma(count + shape) - digamma(shape)))};
            sum = {sum.value + own.value, sum.byLogSd + own.byLogSd};
        }
        return sum;
    }

    double simulate(double f, double sd, RandomStream& stream) const override {
        return stream.poisson(mean(f) * stream.gamma(shapeOf(sd)) / shapeOf(sd));
    }
    double information(double f, double sd) const override { return 1 / (1 / mean(f) + square(sd)); }
    double variance(double f, double sd) const override { return mean(f) + square(sd * mean(f)); }

    /// One band asks for this 100,000 times, and for a small count a sum is far quicker than the beta function.
    double cdf(double y, double f, double sd) const override {
        constexpr double mostSummed = 150;
        const double shape = shapeOf(sd);
        const double odds = mean(f) / shape;
        if (y > mostSummed) {
            return Beta{shape, std::floor(y) + 1}.cdf(1 / (1 + odds));
        }
        const double share = odds / (1 + odds);
        double total = 0;
        double term = std::exp(-shape * std::log1p(odds));
        for (int count = 0; count <= y; ++count) {
            total += term;
            term *= share * (count + shape) / (count + 1);
        }
        return total;
    }

    bool hasScale() const override { return true; }
    Moments moments(Normal f, double sd) const override {
        Moments found = logNormalMoments(f);
        found.noise = found.mean + square(sd) * (square(found.mean) + found.variance);
        return found;
    }

private:
    static double rising(double y, double shape) { return lnGamma(y + shape) - lnGamma(shape) - y * std::log(shape); }
};

}  // namespace

Distribution negativeBinomialDistribution() {
    const LikelihoodKind likelihood{
        .label = "Negative binomial",
        .family = [](double /*nu*/) -> std::shared_ptr<const Family> {
            return std::make_shared<OverdispersedCounts>();
        },
        .spellings = {.equation = "NegBinomial($μ_i$, size = 1/dispersion²)",
                      .statement = "negative_binomial(exp({eta}), 1 / ({scale} * {scale}))"}};
    return {"negative_binomial", likelihood};
}

}  // namespace credence
