#pragma once

#include "core/page/canvas.h"

namespace credence {

/// What stays the same under a slider: axes, their titles and the legend. The screen keeps it between frames.
void paintBackdrop(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style);

/// The heading, the marks and the colour bar. `headingInset` keeps room at the heading's right for a button.
void paintContent(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style,
                  int litDraw = -1, double headingInset = 0);

/// Fades every mark but those of "panel/layer".
void paintLitMark(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style,
                  const std::string& mark);

/// Paints the panel's visible marks. The curve and the dot of draw `litDraw` stand out.
void paintMarks(Canvas& canvas, const Panel& panel, const PlotMap& map, const PlotStyle& style, int litDraw);

/// A small sample of the mark, for the legend.
void paintSwatch(Canvas& canvas, const Mark& mark, const PanelLook& look, const Rect& area, const PlotStyle& style);

/// The panel's heat maps, which share one colour bar.
std::vector<const Mark*> fieldsOf(const Panel& panel);

/// A pixel for each sample.
Bitmap fieldImage(const Field& field, Role role, const Theme& theme);
/// The panel's tints as one translucent image, with their colours mixed by their values.
Bitmap tintImage(const Panel& panel, const Theme& theme);
/// The colour bar, with a column for each of the panel's heat maps and the highest value at the top.
Bitmap colourStrip(const Panel& panel, const Theme& theme);

void paintField(Canvas& canvas, const Field& field, const Bitmap& image, const PlotMap& map);

}  // namespace credence
