#pragma once

#include "core/scene/param_spec.h"

namespace credence {

/// What a parameter is besides its names and its default. The flags are ParamSpec's.
struct ParamRules {
    Interval slider;
    /// By default, a whole number's are its slider's, and a logarithmic one is any positive number.
    Interval limits{0, 0};
    Scale scale = Scale::Linear;
    std::vector<Option> options;  ///< An enumeration's are in its own order.
    const char* group = "";
    /// By default those of group::show are for the view, other choices are structural, and the rest call for a new fit.
    std::optional<Effect> effect;
    bool hasControl = true;
    bool followsData = false;
    bool setsUnits = false;
    bool followsMaximum = false;
    bool learnable = false;
};

/// `kind` is that of its type; text with options, or an enumeration, is a choice.
ParamSpec declared(ParamNames names, ParamKind kind, Value initial, ParamRules rules);

/// A typed key that carries its declaration: `scene[param]` is a T, and a misspelt one does not compile. T is double,
/// a whole number, bool, std::string, Numbers or an enumeration.
template <typename T>
struct Param : ParamSpec {
    Param(ParamNames names, const T& start, const ParamRules& rules = {})
        : ParamSpec(declared(std::move(names), kindOfType(), stored(start, rules.options), rules)) {}

    /// An entry of Parameters that sets it.
    Parameters::value_type operator()(const T& value) const { return {name, stored(value, options)}; }

    decltype(auto) read(const Value& value) const {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(std::ranges::find(options, std::get<std::string>(value), &Option::name) -
                                  options.begin());
        } else if constexpr (kindOfType() == ParamKind::Integer || kindOfType() == ParamKind::Real) {
            return static_cast<T>(std::get<double>(value));
        } else {
            return std::get<T>(value);
        }
    }

private:
    static constexpr ParamKind kindOfType() {
        if (std::is_same_v<T, bool>) {
            return ParamKind::Flag;
        }
        if (std::is_integral_v<T>) {
            return ParamKind::Integer;
        }
        if (std::is_same_v<T, double>) {
            return ParamKind::Real;
        }
        return std::is_same_v<T, Numbers> ? ParamKind::List : ParamKind::Text;
    }

    static Value stored(const T& value, const std::vector<Option>& choices) {
        if constexpr (std::is_enum_v<T>) {
            return choices.at(static_cast<std::size_t>(value)).name;
        } else if constexpr (kindOfType() == ParamKind::Integer) {
            return static_cast<double>(value);
        } else {
            return value;
        }
    }
};

}  // namespace credence
