#pragma once

#include "core/base/label_text.h"
#include "core/page/theme.h"

namespace credence {

/// In pixels, at a scale of 1.
inline constexpr double plainLabelSize = 13;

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
    bool narrow = false;  ///< Whether a readout has a line of its own, below the title.

    bool numbersX = true;  ///< False where a neighbour's tick labels serve.
    bool numbersY = true;
    bool tight = false;  ///< Whether it goes without margins, as in a journal's column.

    static Font scriptFont(Font font) { return {0.75 * font.pixelSize, font.bold}; }
    /// Of a label, which may hold mathematics.
    double labelWidth(const Font& font, const std::string& label) const {
        double width = 0;
        for (const TextRun& run : runsOf(label)) {
            width += textWidth(run.level == 0 ? font : scriptFont(font), run.text);
        }
        return width;
    }
    Font titleFont() const { return {14 * scale, true}; }
    Font labelFont() const { return {plainLabelSize * scale}; }
    Font smallFont() const { return {12.4 * scale}; }
    double lineHeight() const { return std::round(18 * scale); }

    bool operator==(const PlotStyle&) const = default;
};

}  // namespace credence
