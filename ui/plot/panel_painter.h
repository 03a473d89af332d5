#pragma once

#include "ui/plot/canvas.h"
#include "ui/plot/panel_layout.h"

namespace credence {

/// What stays the same under a slider: axes, their titles and the legend. The screen keeps it between frames.
void paintBackdrop(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style);

/// The heading, the marks and the colour bar. `headingInset` keeps room at the heading's right for a button.
void paintContent(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style,
                  int litDraw = -1, double headingInset = 0);

void setPlotRenderHints(QPainter& painter);

}  // namespace credence
