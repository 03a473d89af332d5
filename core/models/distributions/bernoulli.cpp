#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// P(y = 1 | f) = 1 / (1 + e^(−f))
class YesOrNo final : public Family {
public:
    LogTerms at(double y, double f, double /*sd*/) const override {
        const double odds = std::exp(-std::abs(f));
        const double rarer = odds / (1 + odds);
        return {y * f - std::max(f, 0.0) - std::log1p(odds), f > 0 ? y - 1 + rarer : y - rarer, rarer * (1 - rarer)};
    }
    double constant(double /*y*/, double /*sd*/) const override { return 0; }
    Total total(const Vector& y, const Vector& f, double /*sd*/, Vector& slopes) const override {
        const Eigen::ArrayXd sum = 1 + (-f.array().abs()).exp();
        slopes = y.array() - (f.array() > 0).select(1 / sum, 1 - 1 / sum);
        return {y.dot(f) - f.cwiseMax(0).sum() - sum.log().sum()};
    }
    double simulate(double f, double /*sd*/, RandomStream& stream) const override {
        return stream.uniform() < mean(f) ? 1 : 0;
    }
    double mean(double f) const override { return 1 / (1 + std::exp(-f)); }
    double variance(double f, double /*sd*/) const override { return mean(f) * mean(-f); }
    double cdf(double y, double f, double /*sd*/) const override {
        if (y < 0) {
            return 0;
        }
        return y < 1 ? mean(-f) : 1;
    }
    double suiting(double sum, double count) const override { return std::log((sum + 0.5) / (count - sum + 0.5)); }
    bool isDiscrete() const override { return true; }
    LinkFunction link() const override { return LinkFunction::Logit; }
    Interval support() const override { return {0, 1}; }
    const char* supportInWords() const override { return "0 and 1, or two labels"; }

    /// By the trapezoid rule, in steps that are short beside both the Gaussian and the sigmoid.
    Moments moments(Normal f, double /*sd*/) const override {
        const int steps = static_cast<int>(std::clamp(8 * f.sd, 10.0, 1000.0));
        const double centre = mean(f.mean);
        double total = 0;
        double first = 0;
        double second = 0;
        for (int step = -steps; step <= steps; ++step) {
            const double z = 6.0 * step / steps;
            const double weight = std::exp(-0.5 * z * z);
            const double offset = mean(f.mean + z * f.sd) - centre;
            total += weight;
            first += weight * offset;
            second += weight * square(offset);
        }
        const double chance = centre + first / total;
        const double spread = std::max(0.0, second / total - square(first / total));
        return {chance, spread, std::max(0.0, chance * (1 - chance) - spread)};
    }
};

}  // namespace

Distribution bernoulliDistribution() {
    const LikelihoodKind likelihood{
        .label = "Bernoulli (yes or no)",
        .family = [](double /*nu*/) -> std::shared_ptr<const Family> { return std::make_shared<YesOrNo>(); },
        .spellings = {.equation = "Bernoulli($μ_i$)", .statement = "bernoulli(inv_logit({eta}))"}};
    return {"bernoulli", likelihood};
}

}  // namespace credence
