#pragma once

#include "core/models/classes/gp_curvature.h"
#include "core/models/classes/latent_classifier.h"
#include "core/models/kernels/kernel.h"

namespace credence {

/// Gaussian process classification by Laplace's method (Rasmussen and Williams, 2006, sections 3.4, 3.5 and 5.5.1):
/// one process under the logistic likelihood for two classes, and beyond that one for each class under a softmax.
class LaplaceGp final : public LatentClassifier {
public:
    LaplaceGp(Kernel kernel, Inputs x, Vector classes, Index classCount);

    /// The derivative of the log evidence by the covariance matrix of the data, with the mode's movement included.
    Matrix evidenceSensitivity() const;

private:
    Latents latents(const Inputs& at) const override;
    Matrix covariances(const Matrix& cross, const Vector& priorVariances) const;

    Kernel kernel_;
    Inputs x_;
    Vector classes_;
    Matrix weights_;  // the mode is K times these
    std::unique_ptr<const GpCurvature> curvature_;
};

}  // namespace credence
