#pragma once

#include "ui/plot/figure.h"

namespace credence {

/// Writes PNG, SVG, PDF or the plotted numbers as CSV, by the path's extension. Throws InputError.
void writeFigure(const Figure& figure, const std::string& path);

/// Throws InputError unless writeFigure knows the extension.
void checkFigureExtension(const std::string& path);

}  // namespace credence
