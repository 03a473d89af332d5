#include "core/models/distributions/typed_prior.h"

#include "core/base/formula.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

const TypedDistribution& typedDistributionOf(std::string_view text) {
    const std::string name = asciiLower(trimmed(text.substr(0, text.find('('))));
    refuseIf(name == "n", "Write normal(mean, sd). N(…) could take a variance or a standard deviation.",
             ErrorCode::Syntax);

    const TypedDistribution* found = findTypedDistribution(name);
    if (found == nullptr || found->isDiscrete) {
        throw InputError(
            unknownName("distribution", name,
                        namesOf(filtered(typedDistributions(), std::not_fn(&TypedDistribution::isDiscrete)))),
            ErrorCode::UnknownName);
    }
    return *found;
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

TypedPrior::TypedPrior(std::string_view text) : kind_(&typedDistributionOf(text)), pass_(kind_->density()) {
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
        refuseIf(kind_->domainOf(i) == Domain::Positive && arguments[i] < 1e-30,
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
    // A whole number that is too large for Stan's integers needs its exponent.
    return spelledWith(pattern, transformed(arguments, [](double value) {
                           return std::abs(value) < 1e9 ? fmt::format("{}", value) : fmt::format("{:.17e}", value);
                       }));
}

}  // namespace credence
