#pragma once

#include "core/base/memo.h"
#include "core/labs/network/live_training.h"
#include "core/labs/network/network_parameters.h"

namespace credence {

/// Regression in training.
class LiveNetwork : public LiveTraining {
public:
    /// `range` is where a sampler's predictions are checked for mixing, in the data's units.
    LiveNetwork(const NetworkMethodKind& kind, NetworkProblem problem, TrainingSettings settings, const Units& units,
                Interval range);

    const NetworkPredictive& predictive() const;

private:
    Units units_;
    mutable Memo<int, NetworkPredictive> predictive_;
};

}  // namespace credence
