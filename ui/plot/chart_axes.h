#pragma once

#include "ui/plot/panel_layout.h"

namespace credence {

/// Paints the grid, the axis lines and the tick labels with Qt Charts.
void paintAxes(QPainter& painter, const PanelLayout& layout, const PlotStyle& style);

}  // namespace credence
