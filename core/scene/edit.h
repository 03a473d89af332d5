#pragma once

#include "core/scene/scene.h"

namespace credence {

/// Values may be text, as typed. Their order does not matter.
struct SetParameters {
    Parameters values;
};
struct ResetParameter {
    std::string name;
};
/// As a plot shows them; in the plane they get the class of the `brush` parameter. The model sees them at once.
struct AddPoints {
    std::vector<Point> points;
};
struct MovePoint {
    std::size_t row;
    Point to;
};
/// Each has the inputs and then the target.
struct AddRows {
    std::vector<Numbers> rows;
};

struct SetRow {
    std::size_t row;
    Numbers cells;
};

struct RemovePoints {
    std::set<std::size_t> rows;
};
/// Replaces the data with a table's, and adapts the defaults to it.
struct UseData {
    Dataset data;
};
/// Takes another lab's points and column names, and their truth too if they are synthetic.
struct CopyData {
    Scene from;
};
/// One of the lab's actions, or "shuffle".
struct RunAction {
    std::string name;
};
struct SetView {
    View view;
};
/// No range returns the axis to its own.
struct ZoomAxis {
    std::string panel;  ///< Its zoom key.
    std::optional<Interval> Zoom::* axis;
    std::optional<Interval> range;
};

struct ToggleLayer {
    std::string slot;
    std::string layer;
};

/// Lets the slot fill the page, or shows all the panels again.
struct ToggleFocus {
    std::string slot;
};

/// Shows or hides it; while a slot fills the page, it takes that one's place.
struct TogglePanel {
    std::string slot;
};

/// A drag of a handle whose meaning only its lab knows. `context` is the handle's.
struct DragHandle {
    std::string name;
    std::map<std::string, Numbers> context;
    Point to;
};

struct SetPinned {
    bool pinned;
};

/// Every way in which a scene changes.
using Edit =
    std::variant<SetParameters, ResetParameter, AddPoints, MovePoint, AddRows, SetRow, RemovePoints, UseData, CopyData,
                 RunAction, SetView, ZoomAxis, ToggleLayer, ToggleFocus, TogglePanel, DragHandle, SetPinned>;

}  // namespace credence
