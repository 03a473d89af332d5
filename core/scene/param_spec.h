#pragma once

#include <string_view>

#include "core/base/interval.h"
#include "core/base/value.h"

namespace credence {

enum class ParamKind {
    Real,
    Integer,
    Flag,
    Choice,
    Text,
    Expression,  ///< Text that can also be built from its options.
    List,        ///< Numbers.
    Trigger,     ///< A flag that asks the lab to learn its parameters.
};

/// What a change calls for.
enum class Effect {
    View,       ///< A new picture of the same fit.
    Fit,        ///< A new fit.
    Structure,  ///< A new fit, and it shapes the data or other parameters, so it is applied before them.
};

struct Option {
    std::string name;
    std::string label;
    std::string help;
    std::vector<Numbers> thumbnail;  ///< Curves within about ±3, on an even grid.
    bool offered = true;             ///< Whether a menu lists it when it is not the current choice.
};

struct ParamNames {
    std::string name;  ///< For --set and files.
    std::string label;
    std::string symbol;  ///< What follows an underscore is a subscript.
    std::string help;
};

/// Declares a parameter once, for its widget, --set, validation, the file format and the reference page.
struct ParamSpec : ParamNames {
    ParamKind kind = ParamKind::Real;
    Value initial;
    Interval limits{-largestValue, largestValue};
    Interval slider;
    bool logarithmic = false;
    std::vector<Option> options;
    std::string group;
    Effect effect = Effect::Fit;
    bool applies = true;          ///< Whether it matters under the current choices.
    bool hasControl = true;       ///< False where a plot or the transport bar sets it.
    bool followsData = false;     ///< Returns to its default when the data's scale changes.
    bool setsUnits = false;       ///< Changing it changes the data's scale.
    bool followsMaximum = false;  ///< At its upper limit it moves with that limit; "all" sets it there.
    bool learnable = false;       ///< The lab's trigger learns it unless it is named in `fixed`.

    /// `given` in this parameter's type; text is parsed. Throws InputError if it is not allowed.
    Value checked(const Value& given) const;
    /// What is allowed, in words.
    std::string domain() const;

    ParamSpec in(std::string groupName) &&;
    ParamSpec within(double low, double high) &&;
    ParamSpec when(bool condition) &&;
    ParamSpec viewOnly() &&;
    ParamSpec structural() &&;
    ParamSpec withoutControl() &&;
    ParamSpec adaptive() &&;
    ParamSpec learned() &&;
};

using ParamSpecs = std::vector<ParamSpec>;

ParamSpec realParam(ParamNames names, double initial, Interval slider);
/// Positive, with a logarithmic slider.
ParamSpec scaleParam(ParamNames names, double initial, Interval slider);
/// Its limits are the slider's unless `within` says otherwise.
ParamSpec integerParam(ParamNames names, double initial, Interval slider);
ParamSpec flagParam(ParamNames names, bool initial);
/// Structural, because a choice brings its own parameters.
ParamSpec choiceParam(ParamNames names, std::string initial, std::vector<Option> options);
ParamSpec textParam(ParamNames names, std::string initial);
ParamSpec listParam(ParamNames names);

void append(ParamSpecs& specs, ParamSpecs more);

/// Throws InputError, with the nearest name, if there is none.
const ParamSpec& findSpec(const ParamSpecs& specs, std::string_view name);

/// As --set would take it.
std::string valueText(const Value& value);

/// The parameter that lists the learnable ones to leave alone, separated by commas.
inline constexpr auto lockList = "fixed";

namespace group {
inline constexpr auto data = "Data";
inline constexpr auto model = "Model";
inline constexpr auto prior = "Prior";
inline constexpr auto likelihood = "Likelihood";
inline constexpr auto learning = "Learning";
inline constexpr auto show = "Show";
inline constexpr auto advanced = "Advanced";  ///< Starts folded.
}  // namespace group

}  // namespace credence
