#pragma once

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
    Formula,     ///< A model of a table, whose columns are its options.
    Typed,       ///< Text that is used as it is typed. Its options are examples.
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

enum class Scale { Linear, Log };

struct ParamNames {
    std::string name;  ///< For --set and files.
    std::string label;
    std::string symbol;  ///< What follows an underscore is a subscript.
    std::string help;
};

/// A parameter's declaration, for its widget, --set, validation, the file format and the reference page. Labs make
/// them as Param<T>.
struct ParamSpec : ParamNames {
    ParamKind kind = ParamKind::Real;
    Value initial;
    Interval limits{-largestValue, largestValue};
    Interval slider;
    bool logarithmic = false;
    double yearsPerUnit = 0;  ///< If it is above 0, the value is a length along an axis of dates, such as 1d.
    std::vector<Option> options;
    std::vector<std::string> completions;  ///< For typed text: the words that a started one can become.
    std::string group;
    Effect effect = Effect::Fit;
    bool applies = true;          ///< Whether it matters under the current choices.
    bool hasControl = true;       ///< False where a plot or the transport bar sets it.
    bool followsData = false;     ///< Returns to its default when the data's scale changes.
    bool setsUnits = false;       ///< Changing it changes the data's scale.
    bool followsMaximum = false;  ///< At its upper limit it moves with that limit; "all" sets it there.
    bool isProgram = false;       ///< For typed text: whether it has many lines, and is highlighted.
    bool dated = false;           ///< Whether it is a place on an axis of dates.
    bool isUnitless = false;      ///< Standardising the data does not change its meaning.
    bool learnable = false;       ///< The lab's trigger learns it unless it is named in `fixed`.
    bool estimable = false;       ///< The fit can estimate it, until the user sets it. See `param::estimated`.
    bool isEstimated = false;     ///< Whether the fit does so now, so that the scene's number is only a start.

    /// `given` in this parameter's type; text is parsed. Throws InputError if it is not allowed.
    Value checked(const Value& given) const;
    /// The number that share of the way, as a slider would move.
    double between(double from, double to, double share) const {
        const double value =
            logarithmic && std::min(from, to) > 0 ? from * std::pow(to / from, share) : std::lerp(from, to, share);
        return limits.clamp(kind == ParamKind::Integer ? std::round(value) : value);
    }
    bool isNumber() const { return kind == ParamKind::Real || kind == ParamKind::Integer; }
    /// What is allowed, in words.
    std::string domain() const;

    // A copy for one lab or one scene.
    template <typename Field, typename Given>
    ParamSpec with(Field field, Given value) const {
        ParamSpec copy = *this;
        copy.*field = std::move(value);
        return copy;
    }
    ParamSpec when(bool condition) const { return with(&ParamSpec::applies, applies && condition); }
    ParamSpec in(std::string heading) const { return with(&ParamSpec::group, std::move(heading)); }
    ParamSpec over(Interval range) const { return with(&ParamSpec::slider, range); }
    ParamSpec startingAt(Value value) const { return with(&ParamSpec::initial, std::move(value)); }
    /// As a choice between these.
    ParamSpec offering(std::vector<Option> choices) const;
    ParamSpec explained(std::string words) const { return with(&ParamSpec::help, std::move(words)); }
    /// With both its slider and its limit ending there.
    ParamSpec upTo(double high) const;
};

using ParamSpecs = std::vector<ParamSpec>;

inline void append(ParamSpecs& specs, ParamSpec more) {
    specs.push_back(std::move(more));
}

/// Parameters and lists of them, as one list in the order of the controls.
template <typename... Parts>
ParamSpecs paramList(Parts&&... parts) {
    ParamSpecs all;
    (append(all, std::forward<Parts>(parts)), ...);
    return all;
}

/// Throws InputError, with the nearest name, if there is none.
const ParamSpec& findSpec(const ParamSpecs& specs, std::string_view name);
inline ParamSpec& findSpec(ParamSpecs& specs, std::string_view name) {
    return specs[&findSpec(std::as_const(specs), name) - specs.data()];
}

/// As --set would take it.
std::string valueText(const Value& value);

/// A button among the controls.
struct Action {
    std::string name;
    std::string label;
    std::string help;
    std::string group;
    bool removesGroup = false;     ///< Shown as a cross in the group's heading.
    bool removesSeenRows = false;  ///< Once its values are set, the rows that were seen leave the data.

    bool operator==(const Action&) const = default;
};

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
