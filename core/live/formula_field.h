#pragma once

#include "core/course/highlights.h"
#include "core/scene/scene.h"

namespace credence {

/// What a click on a column does to a formula.
struct ColumnMode {
    const char* name;
    const char* label;
    const char* help;
};

inline constexpr std::array<ColumnMode, 4> columnModes{{
    {"add", "+ Add", "A click below adds that column, or takes it out"},
    {"cross", "× Last", "A click below crosses the last term with that column"},
    {"group", "Group", "A click below lets the intercept vary by that column, or no longer"},
    {"response", "Predict", "A click below makes that column the response"},
}};

/// A formula as it is being typed, in two parts about the cursor.
struct FormulaField {
    static constexpr std::size_t mostOffers = 16;
    /// On the button that appears when a slider, Undo or Escape replaces text that the scene has not taken.
    static constexpr auto unfinishedLabel = "Restore the unfinished text";

    /// Whether valid text is fitted at each key. Otherwise it waits for a pause in the typing, as a fault always does.
    static bool followsEachKey(const Scene& scene, const ParamSpec& spec);

    /// Whether the cursor ends the start of a name.
    bool completes(const ParamSpec& spec) const;
    /// The names that it could become, or else the first columns or examples.
    std::vector<Option> offers(const ParamSpec& spec) const;
    /// After a click on the offer of that name.
    FormulaField with(const ParamSpec& spec, const std::string& offer, std::string_view mode) const;
    /// Why the scene would not take it; empty if it would.
    std::string faultIn(const Scene& scene, const ParamSpec& spec) const;

    std::string before;
    std::string after;
};

}  // namespace credence
