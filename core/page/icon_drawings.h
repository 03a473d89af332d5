#pragma once

#include "core/base/basics.h"

namespace credence {

enum class Icon {
    Play,
    Pause,
    First,
    Previous,
    Next,
    Last,
    Shuffle,
    Reset,
    Locked,
    Unlocked,
    Close,
    Expand,
    Collapse,
    LeftColumn,
    RightColumn,
    Pin,
    Export,
    Up,
    Down,
    Right,
    Tick,
    App,
    Undo,
    Redo,
    More,
    Copy
};

struct IconDrawing {
    const char* name;
    const char* elements;  ///< SVG on a 20 × 20 grid, to be stroked in the current colour.
};

/// In the order of Icon.
const std::vector<IconDrawing>& iconDrawings();

}  // namespace credence
