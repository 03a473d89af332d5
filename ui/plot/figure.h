#pragma once

#include <QPdfWriter>

#include "core/page/theme.h"
#include "core/report/report.h"
#include "ui/style/qt.h"

namespace credence {

/// Computer Modern, which is also the typeface of the maths.
inline constexpr auto serifFont = "CMU Serif";

/// A page of panels on its way out of the program.
struct Figure {
    std::vector<Panel> panels;
    const Theme* theme = nullptr;
    QSizeF size;                      ///< In layout pixels, 96 to the inch.
    double pixelRatio = 1;            ///< Image pixels for each of those.
    std::optional<double> labelSize;  ///< In layout pixels. Without it, type grows with the page.

    std::string font;                ///< Empty for the usual.
    std::vector<Panel> otherFrames;  ///< Their legends get room too, so that an animation's plots stay put.

    /// Throws InputError if the picture would be too small to draw or over the limit of 16,384 pixels a side.
    void checkSize() const;

    /// What would make it hard to read: small type or plots, and letters or a font that this machine lacks. `inPixels`
    /// says that it becomes an image.
    std::vector<std::string> warnings(bool inPixels) const;
    QImage image() const;

    QByteArray svg() const;
    QByteArray pdf() const;
    /// Gives the writer pages of the figure's size.
    void prepare(QPdfWriter& writer) const;
    /// As true paths, with its top left corner at the origin.
    void paint(QPainter& painter) const;
};

}  // namespace credence
