#pragma once

#include "ui/plot/plot_map.h"
#include "ui/plot/plot_style.h"

namespace credence {

struct LegendEntry {
    std::size_t mark;  ///< The index of the mark that it samples.
    std::string layer;
    QString text;
    QRectF area;
    Role role;
    bool hidden;
    bool withheld;

    bool operator==(const LegendEntry&) const = default;
};

/// Where a panel's parts go, with the panel's top left corner at the origin.
struct PanelLayout {
    /// The legend takes at least `leastLegendRows`, so that the plot can stay put while entries come and go.
    PanelLayout(const Panel& panel, QSizeF size, const PlotStyle& style, int leastLegendRows = 0);

    QSizeF size;
    PlotMap map;
    QRectF heading;
    std::vector<LegendEntry> legend;
    int legendRows = 0;
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
    QRectF xTitle;
    QRectF yTitle;
    QRectF colourBar;  ///< Empty without a field.
};

inline double swatchWidth(const PlotStyle& style) {
    return 18 * style.scale;
}

}  // namespace credence
