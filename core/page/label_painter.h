#pragma once

#include "core/page/canvas.h"

namespace credence {

/// As Canvas::text, for a label that may hold mathematics. One that is too long for its area is set smaller.
void paintLabel(Canvas& canvas, const Rect& area, const std::string& label, TextStyle look, const PlotStyle& style);

/// The widest cell of each column.
Numbers columnWidthsOf(const std::vector<std::vector<std::string>>& table, const Font& font, const PlotStyle& style);

/// A table that is too wide for legible type goes on beneath itself, each time with its headings and its first column.
std::vector<std::vector<std::string>> wrappedTable(const std::vector<std::vector<std::string>>& table, double width,
                                                   const PlotStyle& style);

/// Every text of the panel's that may hold mathematics.
std::vector<std::string> labelsOf(const Panel& panel);

}  // namespace credence
