#pragma once

#include "core/engine/pipeline.h"

namespace credence {

/// Keeps the axes still for the length of a drag, and has a slow lab answer it with previews.
class GestureHold {
public:
    /// `report` may be null.
    void begin(const Scene& scene, const Report* report) {
        start_ = scene;
        axes_.clear();
        // An axis that counts things must grow with them.
        const auto held = [](const Axis& axis) { return axis.wholeNumbers ? std::nullopt : std::optional(axis.range); };
        for (const Panel& panel : report != nullptr ? std::span(report->panels) : std::span<const Panel>()) {
            if (panel.hasAxes) {
                axes_[panel.zoomKey()] = {held(panel.x), held(panel.y)};
            }
        }
    }

    /// True if it held any axes.
    bool end() {
        start_.reset();
        return !std::exchange(axes_, {}).empty();
    }

    /// The axes are free again, though the drag goes on.
    void releaseAxes() { axes_.clear(); }

    /// The scene to compute in `scene`'s place, and whether that is a preview.
    std::pair<Scene, bool> jobFor(Scene scene) const {
        const auto preview = findLab(scene.lab).interacting.preview;
        const bool dragged =
            preview != nullptr && start_ && (!sameFit(*start_, scene) || start_->view.zooms != scene.view.zooms);
        for (const auto& [panel, zoom] : axes_) {
            Zoom& chosen = scene.view.zooms[panel];
            chosen = {chosen.x ? chosen.x : zoom.x, chosen.y ? chosen.y : zoom.y};
        }
        const Parameters quick = dragged ? preview(scene) : Parameters{};
        for (const auto& entry : quick) {
            scene.set(entry);
        }
        return {std::move(scene), !quick.empty()};
    }

private:
    std::optional<Scene> start_;
    std::map<std::string, Zoom> axes_;
};

}  // namespace credence
