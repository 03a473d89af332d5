#pragma once

#include <QRect>

#include "core/report/report.h"
#include "ui/plot/plot_style.h"

namespace credence {

struct PanelPlace {
    QRect area;
    PlotStyle style;
};

/// A place for each panel: the first slot large, and the others beside or below it, whichever leaves them legible.
std::vector<PanelPlace> layOutPage(const std::vector<Panel>& panels, QSize size, const Theme& theme);

}  // namespace credence
