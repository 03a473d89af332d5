#pragma once

#include "core/engine/lab.h"

namespace credence {

Scene newScene(const Lab& lab);

/// The one validator: every scene that it returns is whole and within limits. Throws InputError otherwise.
Scene edited(const Scene& scene, const Edit& edit);

/// A scene as read from a file, checked, with defaults for whatever the file left out.
Scene completed(const Scene& partial);

/// The name of a trigger that is set, if any.
std::optional<std::string> pendingTrigger(const Scene& scene);
/// The same, and it clears that trigger.
std::optional<std::string> takeTrigger(Scene& scene);

/// The same picture, with every panel's choice stated, so that no default decides it.
Scene withPanelsStated(Scene scene);

/// With the panels that are only folded by default.
Scene withPanelsUnfolded(Scene scene);

/// The lab's panels, with `shown` as the scene's view has it; the focus is ignored.
std::vector<PanelSpec> chosenPanels(const Scene& scene);

}  // namespace credence
