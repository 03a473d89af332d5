#pragma once

#include <optional>

#include "core/math/cholesky.h"
#include "core/models/classes/latent_classifier.h"

namespace credence {

/// Logistic regression by Laplace's method, with the bias and the weights N(0, priorSd²).
class LaplaceLogistic final : public LatentClassifier {
public:
    /// `classes` holds each row's class, from 0.
    LaplaceLogistic(const Inputs& x, const Vector& classes, Index classCount, double priorSd);

private:
    struct Gaussian {
        Vector mode;
        Cholesky precision;
        double logEvidence;
    };

    static Gaussian solve(const Matrix& features, const Vector& targets, double priorSd);
    Latents latents(const Inputs& at) const override;

    std::vector<std::optional<Gaussian>> weights_;
};

/// A column of ones, and then the inputs.
Matrix withConstant(const Inputs& x);

}  // namespace credence
