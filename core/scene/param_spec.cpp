#include "core/scene/param_spec.h"

#include <fmt/ranges.h>

#include "core/base/calendar.h"
#include "core/data/tables/cell_value.h"

namespace credence {
namespace {

std::optional<double> asDuration(const ParamSpec& spec, const std::string& text) {
    const auto years = parseDuration(text);
    if (years && spec.yearsPerUnit == 0) {
        throw InputError(fmt::format("{} must be {}, not {}. A duration is only for a length along an input of dates.",
                                     spec.name, spec.domain(), inQuotes(text)),
                         ErrorCode::InvalidValue);
    }
    return years ? std::optional(*years / spec.yearsPerUnit) : std::nullopt;
}

std::optional<Value> asNumber(const ParamSpec& spec, const std::string& text) {
    if (spec.followsMaximum && asciiLower(text) == "all") {
        return spec.limits.high;
    }
    const auto plain = spec.dated ? typedNumberOrDate(text) : parseTypedNumber(text);
    const auto number = plain ? plain : asDuration(spec, text);
    if (!number || !spec.limits.contains(*number)) {
        return std::nullopt;
    }
    if (spec.kind == ParamKind::Integer && *number != std::floor(*number)) {
        return std::nullopt;
    }
    return *number;
}

std::optional<Value> asFlag(const std::string& word) {
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return false;
    }
    return std::nullopt;
}

std::optional<Value> asList(const ParamSpec& spec, const std::string& text) {
    Numbers numbers;
    for (const std::string& part : splitList(text)) {
        const auto number = parseNumber(part) ? parseNumber(part) : asDuration(spec, part);
        if (!number || !spec.limits.contains(*number)) {
            return std::nullopt;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

Value parsedValue(const ParamSpec& spec, const std::string& text) {
    std::optional<Value> value;
    switch (spec.kind) {
        case ParamKind::Real:
        case ParamKind::Integer:
            value = asNumber(spec, text);
            break;
        case ParamKind::Flag:
        case ParamKind::Trigger:
            value = asFlag(asciiLower(text));
            break;
        case ParamKind::Choice:
            return findNamed(spec.options, asciiLower(text), spec.name).name;
        case ParamKind::Text:
        case ParamKind::Expression:
        case ParamKind::Formula:
        case ParamKind::Typed:
            return text;
        case ParamKind::List:
            value = asList(spec, text);
            break;
    }
    if (!value) {
        throw InputError(fmt::format("{} must be {}, not {}.", spec.name, spec.domain(), inQuotes(text)),
                         ErrorCode::InvalidValue);
    }
    return *value;
}

}  // namespace

Value ParamSpec::checked(const Value& given) const {
    return forSetting(name, [&] { return parsedValue(*this, std::string(trimmed(valueText(given)))); });
}

std::string ParamSpec::domain() const {
    switch (kind) {
        case ParamKind::Real:
            if (yearsPerUnit > 0) {
                return "a positive number, or a duration such as 1d, in s, min, h, d, w or y";
            }
            if (limits.high < largestValue) {
                return fmt::format("a number from {} to {}", limits.low, limits.high);
            }
            if (limits.low > 0) {
                return "a positive number (1e-100 to 1e100)";
            }
            return limits.low == 0 ? "0 or a positive number (up to 1e100)" : "a number (within ±1e100)";
        case ParamKind::Integer:
            return fmt::format("a whole number from {:.0f} to {:.0f}", limits.low, limits.high);
        case ParamKind::Flag:
        case ParamKind::Trigger:
            return "true or false";
        case ParamKind::Choice:
            return "one of " + joined(namesOf(options), ", ");
        case ParamKind::Expression:
            return "an expression in " + joined(namesOf(options), ", ");
        case ParamKind::Formula:
            return "a formula such as y ~ x + (1 | group)";
        case ParamKind::List:
            return "numbers separated by commas";
        case ParamKind::Text:
        case ParamKind::Typed:
            break;
    }
    return "text";
}

ParamSpec ParamSpec::upTo(double high) const {
    ParamSpec copy = *this;
    copy.slider.high = copy.limits.high = high;
    return copy;
}

const ParamSpec& findSpec(const ParamSpecs& specs, std::string_view name) {
    return *forSetting(name, [&] { return &findNamed(specs, name, "parameter"); });
}

std::string valueText(const Value& value) {
    return std::visit(Overloaded{[](const Numbers& numbers) { return fmt::format("{}", fmt::join(numbers, ",")); },
                                 [](const auto& single) { return fmt::format("{}", single); }},
                      value);
}

ParamSpec ParamSpec::offering(std::vector<Option> choices) const {
    ParamSpec copy = with(&ParamSpec::options, std::move(choices));
    copy.kind = ParamKind::Choice;
    return copy;
}

}  // namespace credence
