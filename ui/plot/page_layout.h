#pragma once

#include <QRect>

#include "core/report/report.h"
#include "ui/plot/plot_style.h"

namespace credence {

struct PanelPlace {
    QRect area;
    PlotStyle style;
};

/// The size of a page's type and lines.
struct Lettering {
    double emphasis = 1;  ///< A multiple of the size that suits the page.
    bool fixed = false;   ///< Whether the main panel has exactly its plain size, whatever the page's.
};

/// A place for each panel: the first slot large, and the others beside or below it, whichever leaves them legible.
std::vector<PanelPlace> layOutPage(const std::vector<Panel>& panels, QSize size, const Theme& theme,
                                   Lettering lettering = {});

}  // namespace credence
