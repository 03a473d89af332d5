#pragma once

#include "core/inference/laplace.h"
#include "core/models/classes/latent_classifier.h"
#include "core/models/whitened_gp.h"

namespace credence {

/// Logistic regression by Laplace's method, with the bias and the weights N(0, priorSd²). From three classes on, each
/// has its own under one softmax.
class LaplaceLogistic final : public LatentClassifier {
public:
    /// `classes` holds each row's class, from 0. The search starts at the mode `nearby`, if there is one.
    LaplaceLogistic(const Inputs& x, const Vector& classes, Index classCount, double priorSd,
                    const Matrix& nearby = {});
    /// A GP classifier, as logistic regression on the GP's features.
    LaplaceLogistic(WhitenedGp gp, const Inputs& x, const Vector& classes, Index classCount);

    /// The bias and then the weights, in a column for each contrast.
    const Matrix& mode() const { return mode_; }

private:
    Latents latents(const Inputs& at) const override;
    Matrix featuresAt(const Inputs& at) const;
    /// From `mode_`.
    void fit(const Matrix& features, const Vector& classes, double priorSd);

    std::optional<WhitenedGp> gp_;
    Matrix mode_;
    Matrix root_;  // the posterior covariance is its transpose times itself
};

}  // namespace credence
