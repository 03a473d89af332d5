#pragma once

#include "ui/style/theme.h"

namespace credence {

/// In pixels, at a scale of 1.
inline constexpr double plainLabelSize = 13;

/// A theme at a size: type and lines grow with the page.
struct PlotStyle {
    const Theme* theme = nullptr;
    double scale = 1;
    bool titlesX = true;  ///< False for the inner ones of panels that share their axes.
    bool titlesY = true;

    QFont titleFont() const { return typeface(14 * scale, QFont::DemiBold); }
    QFont labelFont() const { return typeface(plainLabelSize * scale); }
    QFont smallFont() const { return typeface(12.4 * scale); }
    double lineHeight() const { return std::round(18 * scale); }

    bool operator==(const PlotStyle&) const = default;
};

}  // namespace credence
