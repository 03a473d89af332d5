#pragma once

#include "core/page/panel_layout.h"

namespace credence {

/// What lies under the pointer.
struct Hit {
    enum class Kind { Nothing, Plot, DataPoint, Handle, Legend, Heading, XAxis, YAxis };

    Kind kind = Kind::Nothing;
    int index = -1;  ///< The data's row, or the handle's or legend entry's place in its list.
    Point centre;    ///< Of a point or a handle.

    bool operator==(const Hit&) const = default;
};

/// Points win over handles, and handles over the empty plot.
Hit hitTest(const Panel& panel, const PanelLayout& layout, Point position, double reach);

/// The draw whose dot or curve is under the pointer, or −1.
int drawAt(const Panel& panel, const PlotMap& map, Point position, double reach);

/// The heights of the data, bold curves and bands across the x in view.
Interval contentHeights(const Panel& panel);

}  // namespace credence
