#pragma once

#include "core/inference/laplace.h"
#include "core/models/classes/latent_classifier.h"

namespace credence {

/// Logistic regression by Laplace's method, with the bias and the weights N(0, priorSd²).
class LaplaceLogistic final : public LatentClassifier {
public:
    /// `classes` holds each row's class, from 0.
    LaplaceLogistic(const Inputs& x, const Vector& classes, Index classCount, double priorSd);

private:
    Latents latents(const Inputs& at) const override;

    std::vector<std::optional<LaplaceFit>> weights_;
};

}  // namespace credence
