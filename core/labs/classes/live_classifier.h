#pragma once

#include "core/base/memo.h"
#include "core/labs/network/live_training.h"
#include "core/models/classes/network_classifier.h"
#include "core/scene/scene.h"

namespace credence {

/// Classification in training.
class LiveClassifier : public LiveTraining {
public:
    using LiveTraining::LiveTraining;

    const Classifier& classifier() const {
        return classifier_(revision(), [this] { return NetworkClassifier(problem(), belief(16, 128)); });
    }

private:
    mutable Memo<int, NetworkClassifier> classifier_;
};

/// A network from inputs to classes, as the scene's parameters describe it.
NetworkProblem classProblem(const Scene& scene, const Inputs& x, const Vector& classes, Index classCount,
                            Likelihood::Kind kind = Likelihood::Kind::Categorical);

}  // namespace credence
