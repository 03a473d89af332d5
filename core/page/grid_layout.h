#pragma once

#include "core/page/page_layout.h"

namespace credence {

/// For an author's small multiples: plots of one size, with numbers and titles only where no neighbour's serve, and
/// their key above or to the right.
std::vector<PanelPlace> layOutGrid(const std::vector<Panel>& panels, Size size, const PlotStyle& style);

}  // namespace credence
