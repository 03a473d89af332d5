#pragma once

#include "core/labs/common/regression.h"
#include "core/models/network/wide_limit.h"

namespace credence {

/// Two posteriors on the scene's data: of a linear model on one random network's last hidden layer, whose kernel is
/// H Hᵀ, and of the limiting GP.
struct FeaturePosterior {
    static constexpr std::size_t mostRows = 200;

    FeaturePosterior(const Scene& scene, const WidePrior& prior);

    Interval range;
    Numbers grid;
    Marginals features;
    Marginals limit;
};

/// With the data alone until there is a posterior.
Panel featurePosteriorPanel(const Scene& scene, const FeaturePosterior* posterior);

}  // namespace credence
