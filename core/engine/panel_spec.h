#pragma once

#include "core/report/report.h"
#include "core/scene/scene.h"

namespace credence {

/// Declares a panel once, for its switch, --panel, files, the reference page and the plot itself.
struct PanelSpec {
    std::string name;
    std::string label;  ///< On its switch.
    std::string help;
    std::string title;                        ///< Above the plot, unless that sets its own.
    std::string description;                  ///< For a screen reader, likewise; without either, the help.
    bool shown = true;                        ///< By default.
    bool (*shownIf)(const Scene&) = nullptr;  ///< For a default that follows the scene.

    bool folded = false;  ///< Whether it starts out of the picture, though its numbers are exported.

    bool (*appliesIf)(const Scene&) = nullptr;  ///< Where this is false, it has no switch unless it is shown.

    /// `panel` under this name, title and description.
    Panel with(Panel panel) const;
    /// The same, with both axes zoomed. Labs then fill in its marks over those ranges.
    Panel framed(const Scene& scene, Panel panel) const;
    /// `axis` with the user's zoom, if there is one and the axis can take it.
    Axis zoomedX(const Scene& scene, Axis axis) const;
    Axis zoomedY(const Scene& scene, Axis axis) const;

    /// One of the small multiples in its place.
    PanelSpec part(const std::string& suffix) const;
    // A copy for one lab.
    PanelSpec explained(std::string otherLabel, std::string otherHelp) const;
    PanelSpec hiddenAtFirst() const;
    PanelSpec foldedAtFirst() const;
    PanelSpec offeredWhen(bool (*condition)(const Scene&)) const;
    PanelSpec shownWhen(bool (*condition)(const Scene&)) const;
};

/// Whether the report will hold it. The scene must be one that a Run is given.
bool shows(const Scene& scene, const PanelSpec& panel);
/// A panel that has its name already, with both axes zoomed.
Panel framed(const Scene& scene, Panel panel);

/// Adds what `draw` returns, a panel or several, and spares the work if they are hidden.
template <typename Draw>
void addPanel(Report& report, const Scene& scene, const PanelSpec& panel, const Draw& draw) {
    if (!shows(scene, panel)) {
        return;
    }
    if constexpr (std::is_same_v<decltype(draw()), Panel>) {
        report.panels.push_back(draw());
    } else {
        append(report.panels, draw());
    }
}

}  // namespace credence
