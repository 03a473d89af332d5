#pragma once

#include "core/base/interval.h"
#include "core/base/label_text.h"
#include "core/page/theme.h"

namespace credence {

/// In pixels, at a scale of 1.
inline constexpr double plainLabelSize = 13;

/// Type is made smaller to fit its room, but no smaller than this.
inline constexpr double leastTypeSize = 10;

struct Font {
    double pixelSize = plainLabelSize;
    bool bold = false;
};

/// The advance of one line. Only a front end can know it.
using TextMeasure = double (*)(const Font& font, const std::string& text);

/// A theme at a size: type and lines grow with the page.
struct PlotStyle {
    const Theme* theme = nullptr;
    TextMeasure textWidth = nullptr;
    double scale = 1;
    bool titlesX = true;  ///< False for the inner ones of panels that share their axes.
    bool titlesY = true;
    bool narrow = false;  ///< Whether a readout has a line of its own, even if it would fit beside the title.

    bool numbersX = true;  ///< False where a neighbour's tick labels serve.
    bool numbersY = true;
    bool tight = false;  ///< Whether it goes without margins, as in a journal's column.

    double inkScale =
        1;  ///< Lines and markers are this share of their size beside the type, so that a small figure shows its fit.
    double mathsScale = 1.16;  ///< The size of maths that matches the font's letters, as a multiple of the font's size.
    double pixelsPerPoint = 96.0 / 72;
    /// Where the plot must lie within its panel, if it is to line up with others.
    std::optional<Interval> plotAcross;
    std::optional<Interval> plotDown;

    /// Of a label, which may hold mathematics.
    double labelWidth(const Font& font, const std::string& label) const;
    Font titleFont() const { return {14 * scale, true}; }
    Font labelFont() const { return {plainLabelSize * scale}; }
    Font smallFont() const { return {12.4 * scale}; }
    double lineHeight() const { return std::round(18 * scale); }

    bool operator==(const PlotStyle&) const = default;
};

}  // namespace credence
