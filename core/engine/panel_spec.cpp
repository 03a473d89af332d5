#include "core/engine/panel_spec.h"

namespace credence {
namespace {

Axis zoomed(const Scene& scene, const std::string& panel, Axis axis, std::optional<Interval> Zoom::* side) {
    const auto zoom = scene.view.zooms.find(panel);
    if (zoom != scene.view.zooms.end()) {
        const auto& range = zoom->second.*side;
        if (range && (!axis.logarithmic || range->low > 0)) {
            axis.range = *range;
        }
    }
    axis.range = axis.range.widenedIfFlat();
    return axis;
}

}  // namespace

Panel PanelSpec::with(Panel panel) const {
    panel.name = name;
    if (panel.title.empty()) {
        panel.title = title;
    }
    if (panel.description.empty()) {
        panel.description = description.empty() ? help : description;
    }
    return panel;
}

Panel PanelSpec::framed(const Scene& scene, Panel panel) const {
    return credence::framed(scene, with(std::move(panel)));
}

Axis PanelSpec::zoomedX(const Scene& scene, Axis axis) const {
    return zoomed(scene, name, std::move(axis), &Zoom::x);
}

Axis PanelSpec::zoomedY(const Scene& scene, Axis axis) const {
    return zoomed(scene, name, std::move(axis), &Zoom::y);
}

PanelSpec PanelSpec::part(const std::string& suffix) const {
    return {name + "." + suffix, label, help, title, description};
}

PanelSpec PanelSpec::explained(std::string otherLabel, std::string otherHelp) const {
    return {name, std::move(otherLabel), std::move(otherHelp), title, description, shown, shownIf};
}

PanelSpec PanelSpec::hiddenAtFirst() const {
    return {name, label, help, title, description, false};
}

PanelSpec PanelSpec::foldedAtFirst() const {
    return {name, label, help, title, description, false, shownIf, true};
}

PanelSpec PanelSpec::offeredWhen(bool (*condition)(const Scene&)) const {
    PanelSpec copy = *this;
    copy.appliesIf = condition;
    return copy;
}

PanelSpec PanelSpec::shownWhen(bool (*condition)(const Scene&)) const {
    return {name, label, help, title, description, true, condition};
}

bool shows(const Scene& scene, const PanelSpec& panel) {
    return scene.view.panels.at(panel.name);
}

Panel framed(const Scene& scene, Panel panel) {
    const std::string key = panel.zoomKey();
    panel.x = zoomed(scene, key, std::move(panel.x), &Zoom::x);
    panel.y = zoomed(scene, key, std::move(panel.y), &Zoom::y);
    return panel;
}

}  // namespace credence
