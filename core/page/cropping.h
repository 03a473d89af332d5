#pragma once

#include "core/report/report.h"

namespace credence {

/// Without its hidden layers, and without the points, labels and parts of lines that lie beyond its axes.
Panel croppedToAxes(const Panel& panel);

}  // namespace credence
