#pragma once

#include "core/labs/network/live_network.h"

namespace credence {

/// Each weight as an edge, thick by its mean and with a halo by its spread. A click chooses `weight`.
Panel networkDiagram(const Scene& scene, const LiveNetwork& network);

/// The prior and the posterior of the chosen weight.
Panel chosenWeightPanel(const Scene& scene, const LiveNetwork& network);

Panel lossPanel(const Scene& scene, const LiveNetwork& network);

}  // namespace credence
