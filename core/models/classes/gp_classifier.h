#pragma once

#include "core/math/cholesky.h"
#include "core/models/classes/latent_classifier.h"
#include "core/models/kernels/kernel.h"

namespace credence {

/// Gaussian process classification by Laplace's method, with the logistic likelihood (Rasmussen and Williams, 2006,
/// sections 3.4 and 5.5.1).
class LaplaceGp final : public LatentClassifier {
public:
    LaplaceGp(Kernel kernel, Inputs x, const Vector& classes, Index classCount);

    /// The derivative of the log evidence by the covariance matrix of the data, with the mode's movement included.
    Matrix evidenceSensitivity() const;

private:
    struct Mode {
        LogisticFit fit;
        Vector root;      // √W
        Cholesky factor;  // of B = I + √W K √W
        double logEvidence;
    };

    static Mode solve(const Matrix& covariance, const Vector& targets);
    Latents latents(const Inputs& at) const override;

    Kernel kernel_;
    Inputs x_;
    std::vector<std::optional<Mode>> modes_;
};

}  // namespace credence
