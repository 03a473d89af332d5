#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// y successes in n Bernoulli trials, each of probability 1 / (1 + e^(−f)). The mean is that of one trial.
class SuccessCounts final : public Family {
public:
    LogTerms at(double y, double f, double trials) const override {
        const LogTerms failure = trial_->at(0, f, 1);
        return {y * f + trials * failure.value, y + trials * failure.slope, trials * failure.curvature};
    }
    double constant(double y, double trials) const override {
        return lnGamma(trials + 1) - lnGamma(y + 1) - lnGamma(trials - y + 1);
    }
    Total total(const Vector& y, const Vector& f, double trials, Vector& slopes) const override {
        return {totalOfRows(y, f, Vector::Constant(y.size(), trials), slopes)};
    }
    double totalOfRows(const Vector& y, const Vector& f, const Vector& trials, Vector& slopes) const override {
        slopes = 1 + (-f.array().abs()).exp();
        const double value = y.dot(f) - (trials.array() * (f.array().max(0) + slopes.array().log())).sum();
        slopes = slopes.cwiseInverse();
        slopes = y.array() - trials.array() * (f.array() > 0).select(slopes.array(), 1 - slopes.array());
        return value;
    }
    double simulate(double f, double trials, RandomStream& stream) const override {
        return stream.binomial(trials, mean(f));
    }
    double mean(double f) const override { return trial_->mean(f); }
    double variance(double f, double trials) const override { return trials * trial_->variance(f, 1); }
    double cdf(double y, double f, double trials) const override {
        if (y < 0) {
            return 0;
        }
        return y >= trials ? 1 : Beta{trials - y, y + 1}.cdf(mean(-f));
    }
    double suiting(double sum, double count) const override { return trial_->suiting(sum, count); }
    bool isDiscrete() const override { return true; }
    LinkFunction link() const override { return LinkFunction::Logit; }
    Interval support() const override { return {0, 1e12}; }
    const char* supportInWords() const override {
        return "counts of successes, which are whole numbers from 0 to 10¹²";
    }

private:
    std::shared_ptr<const Family> trial_ = familyNamed("bernoulli");
};

}  // namespace

Distribution binomialDistribution() {
    const LikelihoodKind likelihood{
        .label = "Binomial (successes in trials)",
        .family = [](double /*nu*/) -> std::shared_ptr<const Family> { return std::make_shared<SuccessCounts>(); },
        .takesTrials = true,
        .spellings = {.equation = "Binomial($n_i$, $μ_i$)", .statement = "binomial({trials}, inv_logit({eta}))"}};
    return {"binomial", likelihood};
}

}  // namespace credence
