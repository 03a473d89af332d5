#include "core/models/distributions/typed_distributions.h"

#include <fmt/args.h>

#include "core/base/formula.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

Interval everyNumber(const Numbers& /*arguments*/) {
    return {-HUGE_VAL, HUGE_VAL};
}

Interval positiveNumbers(const Numbers& /*arguments*/) {
    return {0, HUGE_VAL};
}

double standardCauchy(RandomStream& stream) {
    return std::tan(std::numbers::pi * (stream.uniform() - 0.5));
}

double standardExponential(RandomStream& stream) {
    return -std::log1p(-stream.uniform());
}

/// The probability below z of a symmetric distribution, from its tail beyond |z|.
double symmetricCdf(double z, double tail) {
    return z > 0 ? 1 - tail : tail;
}

Interval upToTrials(const Numbers& arguments) {
    return {0, arguments.front()};
}

double betaDraw(double a, double b, RandomStream& stream) {
    const double first = stream.gamma(a);
    return first / (first + stream.gamma(b));
}

}  // namespace

const std::vector<TypedDistribution>& typedDistributions() {
    using Stream = RandomStream;
    static const std::string ways = "lgamma(n + 1) - lgamma(x + 1) - lgamma(n - x + 1)";
    static const std::vector<TypedDistribution> all{
        {"normal",
         "dnorm",
         {"mean", "sd"},
         "-((x - mean) / sd)^2 / 2 - log(sd * sqrt(2 * pi))",
         everyNumber,
         [](const Numbers& a, Stream& stream) { return a[0] + a[1] * stream.normal(); },
         [](const Numbers& a) { return normalCdf(a[0] / a[1]); },
         "normal {}, {}",
         "Normal mu={}, sigma={}",
         [](const Numbers& a) { return a[0]; }},
        {"student_t",
         "dstudent",
         {"nu", "mean", "scale"},
         "lgamma((nu + 1) / 2) - lgamma(nu / 2) - log(scale * sqrt(nu * pi)) - (nu + 1) / 2 * log1p(((x - mean) / "
         "scale)^2 / nu)",
         everyNumber,
         [](const Numbers& a, Stream& stream) {
             const double precision = 2 * stream.gamma(a[0] / 2) / a[0];
             return a[1] + a[2] * stream.normal() / std::sqrt(precision);
         },
         [](const Numbers& a) { return symmetricCdf(a[1], studentTail(std::abs(a[1] / a[2]), a[0])); },
         "student_t {}, {}, {}",
         "StudentT nu={}, mu={}, sigma={}",
         [](const Numbers& a) { return a[1]; }},
        {"cauchy",
         "dcauchy",
         {"mean", "scale"},
         "-log(pi * scale) - log1p(((x - mean) / scale)^2)",
         everyNumber,
         [](const Numbers& a, Stream& stream) { return a[0] + a[1] * standardCauchy(stream); },
         [](const Numbers& a) { return 0.5 + std::atan(a[0] / a[1]) / std::numbers::pi; },
         "cauchy {}, {}",
         "Cauchy alpha={}, beta={}",
         [](const Numbers& a) { return a[0]; }},
        {"laplace",
         "dlaplace",
         {"mean", "scale"},
         "-abs(x - mean) / scale - log(2 * scale)",
         everyNumber,
         [](const Numbers& a, Stream& stream) {
             const double sign = stream.uniform() < 0.5 ? -1 : 1;
             return a[0] + sign * a[1] * standardExponential(stream);
         },
         [](const Numbers& a) { return symmetricCdf(a[0], std::exp(-std::abs(a[0] / a[1])) / 2); },
         "double_exponential {}, {}",
         "Laplace mu={}, b={}",
         [](const Numbers& a) { return a[0]; }},
        {"lognormal",
         "dlnorm",
         {"mean", "sd"},
         "-((log(x) - mean) / sd)^2 / 2 - log(x * sd * sqrt(2 * pi))",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return std::exp(a[0] + a[1] * stream.normal()); },
         nullptr,
         "lognormal {}, {}",
         "LogNormal mu={}, sigma={}",
         [](const Numbers& a) { return std::exp(a[0] + a[1] * a[1] / 2); }},
        {"half_normal",
         "",
         {"sd"},
         "-(x / sd)^2 / 2 - log(sd * sqrt(pi / 2))",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[0] * std::abs(stream.normal()); },
         nullptr,
         "normal 0, {}",
         "HalfNormal sigma={}",
         [](const Numbers& a) { return a[0] * std::sqrt(2 / std::numbers::pi); }},
        {"half_cauchy",
         "",
         {"scale"},
         "-log(pi * scale / 2) - log1p((x / scale)^2)",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[0] * std::abs(standardCauchy(stream)); },
         nullptr,
         "cauchy 0, {}",
         "HalfCauchy beta={}",
         [](const Numbers& a) { return a[0]; }},
        {"exponential",
         "dexp",
         {"rate"},
         "log(rate) - rate * x",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return standardExponential(stream) / a[0]; },
         nullptr,
         "exponential {}",
         "Exponential lam={}",
         [](const Numbers& a) { return 1 / a[0]; }},
        {"gamma",
         "dgamma",
         {"shape", "rate"},
         "shape * log(rate) - lgamma(shape) + (shape - 1) * log(x) - rate * x",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return stream.gamma(a[0]) / a[1]; },
         nullptr,
         "gamma {}, {}",
         "Gamma alpha={}, beta={}",
         [](const Numbers& a) { return a[0] / a[1]; }},
        {"inv_gamma",
         "",
         {"shape", "scale"},
         "shape * log(scale) - lgamma(shape) - (shape + 1) * log(x) - scale / x",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[1] / stream.gamma(a[0]); },
         nullptr,
         "inv_gamma {}, {}",
         "InverseGamma alpha={}, beta={}",
         [](const Numbers& a) { return a[0] > 1 ? a[1] / (a[0] - 1) : HUGE_VAL; }},
        {"weibull",
         "dweibull",
         {"shape", "scale"},
         "log(shape / scale) + (shape - 1) * log(x / scale) - (x / scale)^shape",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[1] * std::pow(standardExponential(stream), 1 / a[0]); },
         nullptr,
         "weibull {}, {}",
         "Weibull alpha={}, beta={}",
         [](const Numbers& a) { return a[1] * std::tgamma(1 + 1 / a[0]); }},
        {"beta",
         "dbeta",
         {"a", "b"},
         "lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log1p(-x)",
         [](const Numbers& /*a*/) { return Interval{0, 1}; },
         [](const Numbers& a, Stream& stream) { return betaDraw(a[0], a[1], stream); },
         nullptr,
         "beta {}, {}",
         "Beta alpha={}, beta={}",
         [](const Numbers& a) { return a[0] / (a[0] + a[1]); }},
        {"uniform",
         "dunif",
         {"low", "high"},
         "ifelse(x >= low && x <= high, -log(high - low), log(0))",
         [](const Numbers& a) { return Interval{a[0], a[1]}; },
         [](const Numbers& a, Stream& stream) { return std::lerp(a[0], a[1], stream.uniform()); },
         [](const Numbers& a) { return std::clamp(a[1] / (a[1] - a[0]), 0.0, 1.0); },
         "uniform {}, {}",
         "Uniform lower={}, upper={}",
         [](const Numbers& a) { return (a[0] + a[1]) / 2; }},
        {"bernoulli",
         "dbern",
         {"p"},
         "log(ifelse(x, p, 1 - p))",
         [](const Numbers& /*a*/) { return Interval{0, 1}; },
         [](const Numbers& a, Stream& stream) { return stream.binomial(1, a[0]); },
         nullptr,
         "bernoulli {}",
         "Bernoulli p={}",
         [](const Numbers& a) { return a[0]; },
         true},
        {"binomial",
         "dbinom",
         {"n", "p"},
         "(" + ways + ") + x * log(ifelse(x, p, 1)) + (n - x) * log(ifelse(n - x, 1 - p, 1))",
         upToTrials,
         [](const Numbers& a, Stream& stream) { return stream.binomial(a[0], a[1]); },
         nullptr,
         "binomial {}, {}",
         "Binomial n={}, p={}",
         [](const Numbers& a) { return a[0] * a[1]; },
         true},
        {"beta_binomial",
         "",
         {"n", "a", "b"},
         "(" + ways +
             ") + lgamma(x + a) + lgamma(n - x + b) - lgamma(n + a + b) + (lgamma(a + b) - lgamma(a) - lgamma(b))",
         upToTrials,
         [](const Numbers& a, Stream& stream) { return stream.binomial(a[0], betaDraw(a[1], a[2], stream)); },
         nullptr,
         "beta_binomial {}, {}, {}",
         "BetaBinomial n={}, alpha={}, beta={}",
         [](const Numbers& a) { return a[0] * a[1] / (a[1] + a[2]); },
         true},
        {"poisson",
         "dpois",
         {"rate"},
         "x * log(rate) - rate - lgamma(x + 1)",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return stream.poisson(a[0]); },
         nullptr,
         "poisson {}",
         "Poisson mu={}",
         [](const Numbers& a) { return a[0]; },
         true},
        {"negative_binomial",
         "dgampois",
         {"mean", "shape"},
         "lgamma(x + shape) - lgamma(shape) - lgamma(x + 1) + x * log(mean / (mean + shape)) - shape * log1p(mean / "
         "shape)",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return stream.poisson(a[0] * stream.gamma(a[1]) / a[1]); },
         nullptr,
         "neg_binomial_2 {}, {}",
         "NegativeBinomial mu={}, alpha={}",
         [](const Numbers& a) { return a[0]; },
         true},
        {"zero_inflated_poisson",
         "dzipois",
         {"p_zero", "rate"},
         "ifelse(x, log1p(-p_zero) + x * log(rate) - rate - lgamma(x + 1), log(p_zero + (1 - p_zero) * exp(-rate)))",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return stream.uniform() < a[0] ? 0 : stream.poisson(a[1]); },
         nullptr,
         "",
         "ZeroInflatedPoisson psi=1 - {}, mu={}",
         [](const Numbers& a) { return (1 - a[0]) * a[1]; },
         true}};
    return all;
}

const TypedDistribution* findTypedDistribution(std::string_view name) {
    const std::string lower = asciiLower(name);
    const auto found = std::ranges::find_if(typedDistributions(), [&](const TypedDistribution& each) {
        return !name.empty() && (replaced(each.name, "_", "") == replaced(lower, "_", "") || each.nameInR == lower);
    });
    return found == typedDistributions().end() ? nullptr : &*found;
}

Domain TypedDistribution::domainOf(std::size_t argument) const {
    const std::string& role = arguments[argument];
    if (role == "p" || role == "p_zero") {
        return Domain::Probability;
    }
    if (role == "n") {
        return Domain::Count;
    }
    return (role == "mean" && !isDiscrete) || role == "low" || role == "high" ? Domain::Real : Domain::Positive;
}

const Expression& TypedDistribution::density() const {
    static const std::vector<Expression> all = transformed(typedDistributions(), [](const TypedDistribution& each) {
        std::vector<std::string> variables = concatenated({"x"}, each.arguments);
        return parseWithParameters(each.logDensity, variables);
    });
    return all[std::ranges::find(typedDistributions(), name, &TypedDistribution::name) - typedDistributions().begin()];
}

bool TypedDistribution::canGive(const Numbers& given, double value) const {
    const Interval ends = support(given);
    if (value == ends.low || value == ends.high) {
        return isDiscrete || logDensity.find("log(x") == std::string::npos;
    }
    return ends.contains(value) && (!isDiscrete || value == std::floor(value));
}

const char* wordsFor(Domain domain) {
    return std::array{"a finite number", "a positive number", "from 0 to 1", "a whole number from 0 up"}.at(
        static_cast<std::size_t>(domain));
}

std::pair<std::string, std::string> spelledWith(const std::string& pattern, std::span<const std::string> arguments) {
    fmt::dynamic_format_arg_store<fmt::format_context> values;
    for (const std::string& argument : arguments) {
        values.push_back(argument);
    }
    const std::size_t space = pattern.find(' ');
    return {pattern.substr(0, space), fmt::vformat(pattern.substr(space + 1), values)};
}

}  // namespace credence
