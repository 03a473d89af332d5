#include "core/models/families/family.h"

namespace credence {
namespace {

/// Capped where a variance of it would overflow, far beyond any count.
double cappedExp(double x) {
    return std::exp(std::min(x, 200.0));
}

/// p(y | f) = λ^y e^(−λ) / y!, with λ = e^f
class PoissonCounts final : public Family {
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
    double mean(double f) const override { return cappedExp(f); }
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

    double suiting(double sum, double count) const override { return count > 0 ? std::log((sum + 0.5) / count) : 0; }
    bool isDiscrete() const override { return true; }
    Interval support() const override { return {0, 1e12}; }

    Moments moments(Normal f, double /*sd*/) const override {
        const double rate = cappedExp(f.mean + square(f.sd) / 2);
        return {rate, square(rate) * std::expm1(std::min(square(f.sd), 200.0)), rate};
    }
};

}  // namespace

std::shared_ptr<const Family> poissonFamily() {
    return std::make_shared<PoissonCounts>();
}

}  // namespace credence
