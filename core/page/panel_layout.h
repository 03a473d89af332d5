#pragma once

#include "core/page/geometry.h"
#include "core/page/plot_style.h"
#include "core/report/report.h"

namespace credence {

/// Between a panel's coordinates and the pixels of its plot area.
struct PlotMap {
    Axis x;
    Axis y;
    Rect area;

    /// Huge and infinite values land far outside the area but stay finite; NaN stays NaN.
    double pixelX(double value) const { return area.left + area.width * tamed(x.fractionOf(value)); }
    double pixelY(double value) const { return area.bottom() - area.height * tamed(y.fractionOf(value)); }
    Point pixel(double valueX, double valueY) const { return {pixelX(valueX), pixelY(valueY)}; }

    double fractionX(double pixel) const { return (pixel - area.left) / area.width; }
    double fractionY(double pixel) const { return (area.bottom() - pixel) / area.height; }

private:
    static double tamed(double fraction) { return std::clamp(fraction, -1e5, 1e5); }
};

struct LegendEntry {
    std::size_t mark;  ///< The index of the mark that it samples.
    std::string layer;
    std::string text;
    Rect area;
    Role role;
    bool hidden;
    bool withheld;

    bool operator==(const LegendEntry&) const = default;
};

/// Of a frame that an author has asked for.
inline constexpr double inkedFrameWidth = 0.65;

/// Where a panel's parts go, with the panel's top left corner at the origin.
struct PanelLayout {
    /// The legend takes at least `leastLegendRows`, so that the plot can stay put while entries come and go.
    PanelLayout(const Panel& panel, Size size, const PlotStyle& style, int leastLegendRows = 0);

    Size size;
    PlotMap map;
    Rect heading;
    Rect readout;
    std::vector<LegendEntry> legend;
    int legendRows = 0;
    Rect legendPlate;  ///< Empty unless the legend lies over the plot.
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
    Rect xTitle;
    Rect yTitle;
    Rect colourBar;  ///< Empty without a field.
    bool hasGrid = true;
    std::string frame;  ///< As the panel's look has it.

    /// A frame that an author has asked for is as dark as print needs.
    Colour frameColour(const Theme& theme) const { return frame.empty() ? theme.border : theme.ink; }
};

inline double swatchWidth(const PlotStyle& style) {
    return 18 * style.scale;
}

/// The least size at which a panel can be read.
Size leastSizeOf(const Panel& panel, const PlotStyle& plain);

/// Round values within the axis's range, about `count` of them at most, with distinct labels.
std::vector<Tick> chooseTicks(const Axis& axis, int count);

}  // namespace credence
