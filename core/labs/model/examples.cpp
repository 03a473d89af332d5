#include "core/data/design/model_formula.h"
#include "model_lab.h"

namespace credence::labs::model {
namespace {

/// By the name of their data set.
const std::map<std::string, std::string> examples{{"growth", R"(# A length that approaches a limit
length ~ normal(full * (1 - exp(-speed * age)), noise)
full ~ normal(3, 1)
speed ~ lognormal(-1.5, 1)
noise ~ half_normal(0.5))"},
                                                  {"tosses", R"(# A beta prior gives a beta posterior
heads ~ bernoulli(p)
p ~ beta(2, 2))"},
                                                  {"calls", R"(# A gamma prior gives a gamma posterior
calls ~ poisson(rate)
rate ~ gamma(2, 0.5))"},
                                                  {"weighings", R"(# An unknown mean, with known noise
grams ~ normal(mu, noise)
mu ~ normal(100, 5)
noise = 3)"},
                                                  {"eight_schools", R"(# Each school borrows from the others
effect ~ normal(theta[school], se)
theta[school] ~ normal(mu, tau)
mu ~ normal(0, 5)
tau ~ half_cauchy(5))"},
                                                  {"stray_points", R"(# Heavy tails discount stray points
y ~ student_t(3, a + b * x, sigma)
b ~ normal(0, 2)
a ~ normal(0, 5)
sigma ~ half_normal(2))"},
                                                  {"ab_test", R"(# Does page B sell more often than A?
sales ~ binomial(visits, p[page])
p[page] ~ beta(1, 1)
gain = p[B] - p[A]
b_wins = gain > 0)"},
                                                  {"measured_inputs", R"(# x is a noisy reading of its true value
y ~ normal(a + b * truth[row], 0.4)
x ~ normal(truth[row], 0.5)
truth[row] ~ normal(0, 1)
b ~ normal(0, 2)
a ~ normal(0, 2))"},
                                                  {"two_kinds", R"(# Each size is of one of two kinds
size ~ mixture(w, normal(small, s), normal(large, s))
w ~ beta(2, 2)
small ~ uniform(0, 6)
large ~ uniform(6, 12)
s ~ exponential(1))"},
                                                  {"level_shift", R"(# The level changes smoothly at some time
level ~ normal(before + jump * share, noise)
logit(share) = (time - moment) / width
moment ~ normal(30, 10)
before ~ normal(10, 5)
jump ~ normal(0, 5)
noise ~ half_normal(2)
width = 2)"},
                                                  {"confounded", R"(# Heat causes both. Take out c * heat,
# and b no longer stays near 0.
swimmers ~ normal(a + b * ice_cream + c * heat, noise)
b ~ normal(0, 1)
c ~ normal(0, 1)
a ~ normal(0, 1)
noise ~ exponential(1))"},
                                                  {"schools", R"(# Each school has its own line
score ~ normal(a[school] + b[school] * hours, noise)
(a, b)[school] ~ multi_normal((a0, b0), R, (sa, sb))
R ~ lkj(2)
b0 ~ normal(0, 5)
a0 ~ normal(50, 20)
sa ~ half_normal(10)
sb ~ half_normal(1)
noise ~ half_normal(10))"},
                                                  {"penguins", R"(# One slope, and a mean for each species
body_mass_g ~ normal(a[species] + b * flipper, noise)
flipper = flipper_length_mm - mean(flipper_length_mm)
b ~ normal(0, 50)
a[species] ~ normal(4000, 1000)
noise ~ half_normal(500))"}};

/// The target's mean and scatter, with priors on its own scale.
std::string firstModelOf(const Column& target) {
    const std::string name = spelledInFormula(target.name);
    const auto parameter = [&](const std::string& usual) { return target.name == usual ? usual + "0" : usual; };
    if (target.isText()) {
        return target.labels.size() == 2
                   ? fmt::format("{0} ~ bernoulli({1})\n{1} ~ beta(1, 1)", name, parameter("chance"))
                   : "mu ~ normal(0, 1)";
    }
    const Numbers values = filtered(target.values, [&](double value) { return !target.isMissing(value); });
    const double spread = sdOf(values) > 0 ? sdOf(values) : std::max(1.0, std::abs(meanOf(values)));
    const double step = roundStep(spread / 10);
    return fmt::format("{0} ~ normal({1}, {2})\n{1} ~ normal({3:.12g}, {4})\n{2} ~ lognormal({5:.1f}, 1)", name,
                       parameter("centre"), parameter("noise"), step * std::round(meanOf(values) / step),
                       roundToDigits(2.5 * spread, 2), std::log(spread));
}

}  // namespace

std::string usualModel(const Scene& scene) {
    const auto example = examples.find(scene.valueOr(param::dataset, std::string("growth")));
    if (example != examples.end()) {
        return example->second;
    }
    return scene.data ? firstModelOf(scene.data->target) : examples.at("growth");
}

std::string usualLoss(const Scene& scene) {
    const bool hasLoss = scene[param::dataset] == "calls" && scene[own::model] == examples.at("calls");
    return hasLoss ? "4 * max(calls - action, 0) + max(action - calls, 0)" : "";
}

}  // namespace credence::labs::model
