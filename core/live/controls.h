#pragma once

#include "core/engine/panel_spec.h"
#include "core/scene/scene.h"

namespace credence {

// What the controls of any front end show and ask for.

/// Those that apply and have a control.
std::vector<const ParamSpec*> withControls(const ParamSpecs& specs);

/// In order of first appearance, with the advanced group last.
std::vector<std::string> groupsOf(const std::vector<const ParamSpec*>& specs);

/// A number's slider, whose positions run from 0 to steps(), and its typed field.
struct NumberScale {
    int steps() const;
    double valueAt(int position) const;
    int positionOf(double value) const;
    std::string textOf(double value) const;

    const ParamSpec& spec;
};

/// What the field of a list or a text shows.
std::string fieldText(const ParamSpec& spec, const Scene& scene);

/// Whether a reset could change it. A default that would have to be estimated from real data counts as different.
bool canBeReset(const ParamSpec& spec, const Scene& scene);

/// The panels that have a switch, each `shown` if its switch is on.
std::vector<PanelSpec> panelSwitchesOf(const Scene& scene);

/// The value of `fixed` with that name added or taken out.
std::string withLockToggled(const std::string& locks, const std::string& name);

/// A way in which a click on an option changes an expression.
struct JoinMode {
    const char* name;
    const char* label;
    const char* help;
    const char* pattern;

    std::string joined(const std::string& expression, const std::string& option) const {
        return fmt::format(fmt::runtime(pattern), expression, option);
    }
};

inline constexpr std::array<JoinMode, 4> joinModes{{
    {"replace", "Use", "A click below replaces the expression", "{1}"},
    {"add", "+ Add", "A click below adds a term", "{0} + {1}"},
    {"multiply", "× Last", "A click below multiplies the last term", "{0} * {1}"},
    {"multiply_all", "× All", "A click below multiplies the whole expression", "({0}) * {1}"},
}};

/// An option's curves, fitted into the unit square with y downwards.
std::vector<std::vector<Point>> thumbnailOf(const Option& option);

/// A value of that column for the eye: where there is a plot, as finely as that can show it.
std::string cellText(const Dataset& data, std::size_t column, double value);
/// The same for a row's cell, which shows as it was written if that is kept.
std::string cellTextAt(const Dataset& data, std::size_t column, std::size_t row);

/// What was typed into a cell of the column. Throws InputError unless it is a number, or one of its labels.
double typedValue(const Column& column, const std::string& text);

}  // namespace credence
