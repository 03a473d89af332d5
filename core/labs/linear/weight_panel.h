#pragma once

#include "core/labs/lab.h"
#include "core/models/linear.h"

namespace credence {

struct WeightSpace {
    const LinearSpace& space;
    const WeightBelief& previous;  ///< Before the newest point.
    const WeightBelief& posterior;
    bool update;  ///< Whether `previous` stands as the prior.
    bool showsMap;
    bool showsDraws;
    const Vector& mle;  ///< Empty to leave it out.
};

/// The pair that the scene asks for, made distinct if there are two weights or more.
std::pair<Index, Index> chosenWeights(const Scene& scene);

/// Prior, the newest point's likelihood, posterior and draws, for the chosen pair of weights.
Panel weightPanel(const Scene& scene, const WeightSpace& weights);

}  // namespace credence
