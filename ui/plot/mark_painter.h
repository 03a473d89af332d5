#pragma once

#include "ui/plot/canvas.h"
#include "ui/plot/plot_map.h"
#include "ui/plot/plot_style.h"

namespace credence {

/// Paints the panel's visible marks. The curve and the dot of draw `litDraw` stand out.
void paintMarks(Canvas& canvas, const Panel& panel, const PlotMap& map, const PlotStyle& style, int litDraw);

/// A small sample of the mark, for the legend.
void paintSwatch(Canvas& canvas, const Mark& mark, const QRectF& area, const PlotStyle& style);

}  // namespace credence
