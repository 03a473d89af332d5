#pragma once

#include "core/scene/scene.h"

namespace credence {

struct Point {
    double x = 0;
    double y = 0;
};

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
struct SetPinned {
    bool pinned;
};

/// Every way in which a scene changes.
using Edit = std::variant<SetParameters, ResetParameter, AddPoints, MovePoint, AddRows, SetRow, RemovePoints, UseData,
                          CopyData, RunAction, SetView, SetPinned>;

}  // namespace credence
