#pragma once

#include "core/inference/networks/loss_plane.h"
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
    "network", "Network", "Each weight's mean and standard deviation, relative to its prior, and what a mask drops.",
    "Network", "The network's weights as edges, thick by their size and with a halo by their uncertainty."};
inline const PanelSpec weight{"weight", "Weight", "The chosen weight's prior and posterior.", "One weight",
                              "The prior and the posterior of the weight that is ringed in the network."};
inline const PanelSpec loss{"loss", "Loss", "The loss and its two terms; for hmc, the negative log posterior.", "Loss",
                            "The loss at each step, with its term for the data and its term for the prior."};
inline const PanelSpec units{"units", "Units", "What each unit of the last hidden layer adds to one network's output.",
                             "What each unit adds",
                             "The last hidden layer's first units, each times its outgoing weight, in one network."};
inline const PanelSpec distance{
    "distance", "Distance", "How far the sampled weights lie from 0, beside the prior's samples.",
    "Distance from all weights being 0",
    "The length of the weight vector, with each weight divided by its prior's standard deviation."};

inline const PanelSpec landscape{"landscape", "Landscape",
                                 "The loss over the plane through three trained networks, with this method's samples.",
                                 "Loss landscape",
                                 "The loss over the plane through three networks that were trained from different "
                                 "starts, with the method's samples projected on it."};

}  // namespace panels

/// Each weight as an edge, thick by its mean and with a halo by its spread. A click chooses `weight`.
Panel networkDiagram(const Scene& scene, const NetworkTraining& network);

Parameters chooseEdge(const Scene& scene, const DragHandle& drag);
/// The prior and the posterior of the chosen weight.
Panel chosenWeightPanel(const Scene& scene, const NetworkTraining& network);

Panel lossPanel(const Scene& scene, const NetworkTraining& network);
/// Of the belief's first network. It needs a single input.
Panel unitsPanel(const Scene& scene, const NetworkTraining& network);
Panel distancePanel(const Scene& scene, const NetworkTraining& network);

Panel landscapePanel(const Scene& scene, const LossPlane& plane, const NetworkTraining& network);
/// The plane must be done.
Results landscapeResults(const LossPlane& plane, const NetworkTraining& network);

/// The chosen weight, the weights' distance from 0, the loss's terms and an ensemble's shares.
Results weightResults(const Scene& scene, const NetworkTraining& network);

}  // namespace credence::labs::bnn
