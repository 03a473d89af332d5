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
    double emphasis = 1;  ///< A multiple of the size that suits the page.
    bool fixed = false;   ///< Whether the main panel has exactly its plain size, whatever the page's.
};

/// A place for each panel: the first slot large, and the others beside or below it, whichever leaves them legible.
std::vector<PanelPlace> layOutPage(const std::vector<Panel>& panels, Size size, const PlotStyle& plain,
                                   Lettering lettering = {});

}  // namespace credence
