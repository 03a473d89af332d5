#include "core/models/distributions/typed_prior.h"

#include <numbers>

#include <fmt/args.h>

#include "core/base/formula.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"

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

const TypedDistribution& typedDistributionOf(std::string_view text) {
    const std::string name = asciiLower(trimmed(text.substr(0, text.find('('))));
    refuseIf(name == "n", "Write normal(mean, sd). N(…) could take a variance or a standard deviation.",
             ErrorCode::Syntax);

    // Case and underscores do not count, so that HalfNormal is half_normal.
    const auto found = std::ranges::find_if(typedDistributions(), [&](const TypedDistribution& each) {
        return !name.empty() && (replaced(each.name, "_", "") == replaced(name, "_", "") || each.nameInR == name);
    });
    if (found == typedDistributions().end()) {
        throw InputError(unknownName("distribution", name, namesOf(typedDistributions())), ErrorCode::UnknownName);
    }
    return *found;
}

const Expression& logDensityOf(const TypedDistribution& kind) {
    static const std::vector<Expression> all = transformed(typedDistributions(), [](const TypedDistribution& each) {
        std::vector<std::string> variables = concatenated({"x"}, each.arguments);
        return parseWithParameters(each.logDensity, variables);
    });
    return all[&kind - typedDistributions().data()];
}

double constantIn(const std::string& text) {
    std::vector<std::string> names;
    const Expression expression = parseWithParameters(text, names);
    const double value = names.empty() ? expression(nullptr) : NAN;
    refuseIf(!(std::abs(value) <= 1e30), fmt::format("The argument {} must be a number within ±1e30.", inQuotes(text)),
             ErrorCode::InvalidValue);
    return value;
}

}  // namespace

const std::vector<TypedDistribution>& typedDistributions() {
    using Stream = RandomStream;
    static const std::vector<TypedDistribution> all{
        {"normal",
         "dnorm",
         {"mean", "sd"},
         "-((x - mean) / sd)^2 / 2 - log(sd * sqrt(2 * pi))",
         everyNumber,
         [](const Numbers& a, Stream& stream) { return a[0] + a[1] * stream.normal(); },
         [](const Numbers& a) { return normalCdf(a[0] / a[1]); },
         "normal {}, {}",
         "Normal mu={}, sigma={}"},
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
         "StudentT nu={}, mu={}, sigma={}"},
        {"cauchy",
         "dcauchy",
         {"mean", "scale"},
         "-log(pi * scale) - log1p(((x - mean) / scale)^2)",
         everyNumber,
         [](const Numbers& a, Stream& stream) { return a[0] + a[1] * standardCauchy(stream); },
         [](const Numbers& a) { return 0.5 + std::atan(a[0] / a[1]) / std::numbers::pi; },
         "cauchy {}, {}",
         "Cauchy alpha={}, beta={}"},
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
         "Laplace mu={}, b={}"},
        {"lognormal",
         "dlnorm",
         {"mean", "sd"},
         "-((log(x) - mean) / sd)^2 / 2 - log(x * sd * sqrt(2 * pi))",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return std::exp(a[0] + a[1] * stream.normal()); },
         nullptr,
         "lognormal {}, {}",
         "LogNormal mu={}, sigma={}"},
        {"half_normal",
         "",
         {"sd"},
         "-(x / sd)^2 / 2 - log(sd * sqrt(pi / 2))",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[0] * std::abs(stream.normal()); },
         nullptr,
         "normal 0, {}",
         "HalfNormal sigma={}"},
        {"half_cauchy",
         "",
         {"scale"},
         "-log(pi * scale / 2) - log1p((x / scale)^2)",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[0] * std::abs(standardCauchy(stream)); },
         nullptr,
         "cauchy 0, {}",
         "HalfCauchy beta={}"},
        {"exponential",
         "dexp",
         {"rate"},
         "log(rate) - rate * x",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return standardExponential(stream) / a[0]; },
         nullptr,
         "exponential {}",
         "Exponential lam={}"},
        {"gamma",
         "dgamma",
         {"shape", "rate"},
         "shape * log(rate) - lgamma(shape) + (shape - 1) * log(x) - rate * x",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return stream.gamma(a[0]) / a[1]; },
         nullptr,
         "gamma {}, {}",
         "Gamma alpha={}, beta={}"},
        {"inv_gamma",
         "",
         {"shape", "scale"},
         "shape * log(scale) - lgamma(shape) - (shape + 1) * log(x) - scale / x",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[1] / stream.gamma(a[0]); },
         nullptr,
         "inv_gamma {}, {}",
         "InverseGamma alpha={}, beta={}"},
        {"weibull",
         "dweibull",
         {"shape", "scale"},
         "log(shape / scale) + (shape - 1) * log(x / scale) - (x / scale)^shape",
         positiveNumbers,
         [](const Numbers& a, Stream& stream) { return a[1] * std::pow(standardExponential(stream), 1 / a[0]); },
         nullptr,
         "weibull {}, {}",
         "Weibull alpha={}, beta={}"},
        {"beta",
         "dbeta",
         {"a", "b"},
         "lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log1p(-x)",
         [](const Numbers& /*a*/) { return Interval{0, 1}; },
         [](const Numbers& a, Stream& stream) {
             const double first = stream.gamma(a[0]);
             return first / (first + stream.gamma(a[1]));
         },
         nullptr,
         "beta {}, {}",
         "Beta alpha={}, beta={}"},
        {"uniform",
         "dunif",
         {"low", "high"},
         "-log(high - low)",
         [](const Numbers& a) { return Interval{a[0], a[1]}; },
         [](const Numbers& a, Stream& stream) { return std::lerp(a[0], a[1], stream.uniform()); },
         [](const Numbers& a) { return std::clamp(a[1] / (a[1] - a[0]), 0.0, 1.0); },
         "uniform {}, {}",
         "Uniform lower={}, upper={}"}};
    return all;
}

TypedPrior::TypedPrior(std::string_view text) : kind_(&typedDistributionOf(text)), pass_(logDensityOf(*kind_)) {
    const std::vector<std::string>& names = kind_->arguments;
    const std::size_t opening = text.find('(');
    const std::vector<std::string> given =
        opening != std::string::npos && text.ends_with(')')
            ? splitOutsideParentheses(text.substr(opening + 1, text.size() - opening - 2), ",")
            : std::vector<std::string>{};
    refuseIf(
        given.size() != names.size(),
        fmt::format("Write it as {}({}), with {}.", kind_->name, joined(names, ", "), counted(names.size(), "number")),
        ErrorCode::Syntax);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::size_t equals = given[i].find('=');
        refuseIf(equals != std::string::npos && trimmed(given[i].substr(0, equals)) != names[i],
                 fmt::format("The arguments are {}({}), in that order.", kind_->name, joined(names, ", ")),
                 ErrorCode::Syntax);
        arguments.push_back(constantIn(given[i].substr(equals + 1)));
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool isPosition = names[i] == "mean" || names[i] == "low" || names[i] == "high";
        refuseIf(!isPosition && arguments[i] < 1e-30,
                 fmt::format("The {} of {} must be positive.", names[i], kind_->name), ErrorCode::InvalidValue);
    }
    refuseIf(support().low >= support().high, "The low end must be below the high end.", ErrorCode::InvalidValue);
}

std::pair<double, double> TypedPrior::logDensity(double x) const {
    if (!support().contains(x)) {
        return {-HUGE_VAL, 0};
    }
    constexpr std::size_t mostVariables = 4;
    std::array<ColumnSpan, mostVariables> variables{ColumnSpan(&x, 1)};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        variables.at(i + 1) = {&arguments[i], 1};
    }
    const double value = pass_.forward(variables).front();
    double slope = 0;
    const std::array<std::span<double>, mostVariables> byVariables{std::span(&slope, 1)};
    pass_.backward(std::array{1.0}, byVariables);
    return {value - logShare_, slope};
}

double TypedPrior::standardReach(double probability) const {
    // Centred that far from 0, it has the interval and one tail above 0.
    Numbers moved = arguments;
    moved.back() = 1;
    Interval logReach{-20, 40};
    for (int halving = 0; halving < 50; ++halving) {
        moved.end()[-2] = std::exp(logReach.at(0.5));
        (kind_->shareAboveZero(moved) < (1 + probability) / 2 ? logReach.low : logReach.high) = logReach.at(0.5);
    }
    return std::exp(logReach.at(0.5));
}

void TypedPrior::truncateAtZero() {
    constexpr double leastShare = 0.01;
    isTruncated_ = support().low < 0;
    const double share = isTruncated_ ? kind_->shareAboveZero(arguments) : 1;
    refuseIf(share < leastShare,
             "A standard deviation is positive, but this prior gives positive values less than 1%.");
    logShare_ = std::log(share);
}

double TypedPrior::drawPositive(RandomStream& stream) const {
    constexpr Interval representable{1e-30, 1e30};
    double value = draw(stream);
    while (value < 0) {
        value = draw(stream);
    }
    return representable.clamp(value);
}

double TypedPrior::plausibleScale(double scale) const {
    RandomStream stream(0, "plausible scale");
    Numbers draws(200);
    std::ranges::generate(draws, [&] { return drawPositive(stream); });
    return std::clamp(scale, quantileOf(draws, 0.1), quantileOf(draws, 0.9));
}

std::string TypedPrior::text() const {
    return fmt::format("{}({})", kind_->name,
                       joined(transformed(arguments, [](double value) { return fmt::format("{}", value); }), ", "));
}

std::pair<std::string, std::string> TypedPrior::spelled(const std::string& pattern) const {
    fmt::dynamic_format_arg_store<fmt::format_context> values;
    for (const double value : arguments) {
        // A whole number that is too large for Stan's integers needs its exponent.
        values.push_back(std::abs(value) < 1e9 ? fmt::format("{}", value) : fmt::format("{:.17e}", value));
    }
    const std::size_t space = pattern.find(' ');
    return {pattern.substr(0, space), fmt::vformat(pattern.substr(space + 1), values)};
}

}  // namespace credence
