#pragma once

#include "core/page/geometry.h"
#include "core/page/plot_style.h"
#include "core/report/report.h"

namespace credence {

struct PanelPlace {
    Rect area;  ///< On whole pixels.
    PlotStyle style;
};

/// The size of a page's type and lines.
struct Lettering {
    static constexpr double forAudience = 1.55;

    double emphasis = 1;  ///< A multiple of the size that suits the page.
    bool fixed = false;   ///< Whether the main panel has exactly its plain size, whatever the page's.
    double least = 0;     ///< No panel's type is a smaller share of the plain size.
};

/// For a page too narrow to hold panels side by side, which scrolls: each under the last, at the height that suits it.
/// A map fits into the `visible` height, because a finger on it paints and does not scroll.
std::vector<PanelPlace> layOutColumn(const std::vector<Panel>& panels, Size visible, const PlotStyle& plain);

/// A place for each panel: the first slot large, and the others beside or below it, whichever leaves them legible.
std::vector<PanelPlace> layOutPage(const std::vector<Panel>& panels, Size size, const PlotStyle& plain,
                                   Lettering lettering = {});

inline constexpr double scrollBarWidth = 12;

/// The same on a screen. Panels that would be too small to read go below the others, past the given height, and the
/// page then scrolls. A presenter's page, which has an `emphasis` above 1, never does.
std::vector<PanelPlace> layOutScreen(const std::vector<Panel>& panels, Size size, const PlotStyle& plain,
                                     double emphasis);

}  // namespace credence
