#pragma once

#include <QImage>

#include "core/report/report.h"
#include "ui/style/theme.h"

namespace credence {

/// A page of panels on its way out of the program.
struct Figure {
    std::vector<Panel> panels;
    const Theme* theme = nullptr;
    QSizeF size;            ///< In layout pixels, 96 to the inch.
    double pixelRatio = 1;  ///< Image pixels for each of those.

    /// Throws InputError if the picture would be too small to draw or over the limit of 16,384 pixels a side.
    void checkSize() const;

    QImage image() const;
    QByteArray png() const;
    QByteArray svg() const;
    QByteArray pdf() const;
};

}  // namespace credence
