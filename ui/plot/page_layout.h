#pragma once

#include <QRect>

#include "core/report/report.h"

namespace credence {

struct PanelPlace {
    QRect area;
    double scale = 1;  ///< Of its type and lines.
};

/// A place for each panel: the first slot large, and the others beside or below it, whichever leaves them legible.
std::vector<PanelPlace> layOutPage(const std::vector<Panel>& panels, QSize size);

}  // namespace credence
