#include "core/scene/param_spec.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {
namespace {

ParamSpec makeSpec(ParamNames names, ParamKind kind, Value initial, Interval slider = {}) {
    ParamSpec spec{std::move(names)};
    spec.kind = kind;
    spec.initial = std::move(initial);
    spec.slider = slider;
    return spec;
}

std::optional<Value> asNumber(const ParamSpec& spec, const std::string& text) {
    if (spec.followsMaximum && asciiLower(text) == "all") {
        return spec.limits.high;
    }
    const auto number = parseTypedNumber(text);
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
        const auto number = parseNumber(part);
        if (!number || !spec.limits.contains(*number)) {
            return std::nullopt;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

Value ParamSpec::checked(const Value& given) const {
    std::string text(trimmed(valueText(given)));
    std::optional<Value> value;
    switch (kind) {
        case ParamKind::Real:
        case ParamKind::Integer:
            value = asNumber(*this, text);
            break;
        case ParamKind::Flag:
        case ParamKind::Trigger:
            value = asFlag(asciiLower(text));
            break;
        case ParamKind::Choice:
            if (std::ranges::count(options, asciiLower(text), &Option::name) == 0) {
                throw InputError(unknownName(name, text, namesOf(options)));
            }
            return asciiLower(text);
        case ParamKind::Text:
        case ParamKind::Expression:
            return text;
        case ParamKind::List:
            value = asList(*this, text);
            break;
    }
    if (!value) {
        throw InputError(fmt::format("{} must be {}, not {}.", name, domain(), inQuotes(text)));
    }
    return *value;
}

std::string ParamSpec::domain() const {
    switch (kind) {
        case ParamKind::Real:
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
        case ParamKind::List:
            return "numbers separated by commas";
        case ParamKind::Text:
            break;
    }
    return "text";
}

ParamSpec ParamSpec::in(std::string groupName) && {
    group = std::move(groupName);
    return std::move(*this);
}

ParamSpec ParamSpec::within(double low, double high) && {
    limits = {low, high};
    return std::move(*this);
}

ParamSpec ParamSpec::when(bool condition) && {
    applies = applies && condition;
    return std::move(*this);
}

ParamSpec ParamSpec::viewOnly() && {
    effect = Effect::View;
    return std::move(*this);
}

ParamSpec ParamSpec::structural() && {
    effect = Effect::Structure;
    return std::move(*this);
}

ParamSpec ParamSpec::withoutControl() && {
    hasControl = false;
    return std::move(*this);
}

ParamSpec ParamSpec::adaptive() && {
    followsData = true;
    return std::move(*this);
}

ParamSpec ParamSpec::learned() && {
    learnable = true;
    return std::move(*this);
}

ParamSpec realParam(ParamNames names, double initial, Interval slider) {
    return makeSpec(std::move(names), ParamKind::Real, initial, slider);
}

ParamSpec scaleParam(ParamNames names, double initial, Interval slider) {
    ParamSpec spec = realParam(std::move(names), initial, slider).within(1e-100, largestValue);
    spec.logarithmic = true;
    return spec;
}

ParamSpec integerParam(ParamNames names, double initial, Interval slider) {
    return makeSpec(std::move(names), ParamKind::Integer, initial, slider).within(slider.low, slider.high);
}

ParamSpec flagParam(ParamNames names, bool initial) {
    return makeSpec(std::move(names), ParamKind::Flag, initial);
}

ParamSpec choiceParam(ParamNames names, std::string initial, std::vector<Option> options) {
    ParamSpec spec = makeSpec(std::move(names), ParamKind::Choice, std::move(initial)).structural();
    spec.options = std::move(options);
    return spec;
}

ParamSpec textParam(ParamNames names, std::string initial) {
    return makeSpec(std::move(names), ParamKind::Text, std::move(initial));
}

ParamSpec listParam(ParamNames names) {
    return makeSpec(std::move(names), ParamKind::List, Numbers{}).withoutControl();
}

void append(ParamSpecs& specs, ParamSpecs more) {
    std::ranges::move(more, std::back_inserter(specs));
}

const ParamSpec& findSpec(const ParamSpecs& specs, std::string_view name) {
    const auto found = std::ranges::find(specs, name, &ParamSpec::name);
    if (found == specs.end()) {
        throw InputError(unknownName("parameter", name, namesOf(specs)));
    }
    return *found;
}

std::string valueText(const Value& value) {
    return std::visit(Overloaded{[](const Numbers& numbers) { return fmt::format("{}", fmt::join(numbers, ",")); },
                                 [](const auto& single) { return fmt::format("{}", single); }},
                      value);
}

}  // namespace credence
