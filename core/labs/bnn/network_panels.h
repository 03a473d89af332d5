#pragma once

#include "core/inference/networks/network_training.h"
#include "core/kit/kit.h"

namespace credence::labs::bnn {

namespace own {

inline const Param<int> weight(
    {"weight", "Chosen weight", "",
     "Its place among all the weights: layer by layer and unit by unit, each unit's bias last."},
    0, {.slider = {0, 48}, .limits = {0, Architecture::maxWeights}, .group = group::advanced, .effect = Effect::View});

}  // namespace own

namespace panels {

inline const PanelSpec network{
    "network", "Network", "Each weight's mean and spread, relative to its prior, and what a mask drops.", "Network",
    "The network's weights as edges, thick by their size and with a halo by their uncertainty."};
inline const PanelSpec weight{"weight", "Weight", "The chosen weight's prior and posterior.", "One weight",
                              "The prior and the posterior of the weight that is ringed in the network."};
inline const PanelSpec loss{"loss", "Loss", "The loss and its two terms; for hmc, the negative log posterior.", "Loss",
                            "The loss at each step, with its term for the data and its term for the prior."};

}  // namespace panels

/// Each weight as an edge, thick by its mean and with a halo by its spread. A click chooses `weight`.
Panel networkDiagram(const Scene& scene, const NetworkTraining& network);

Parameters chooseEdge(const Scene& scene, const DragHandle& drag);
/// The prior and the posterior of the chosen weight.
Panel chosenWeightPanel(const Scene& scene, const NetworkTraining& network);

Panel lossPanel(const Scene& scene, const NetworkTraining& network);

}  // namespace credence::labs::bnn
