#include "core/models/conditioning.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {

Conditioning::Conditioning(Cholesky covariance, const Vector& observed) : factor(std::move(covariance)) {
    const Vector whitened = factor.solveLower(observed);
    weights = factor.solveUpper(whitened);
    evidence = {.fit = -0.5 * whitened.squaredNorm(),
                .complexity = -0.5 * factor.logDeterminant(),
                .constant = -0.5 * logTwoPi * static_cast<double>(observed.size())};
}

Conditioning::Projection Conditioning::project(Matrix cross) const {
    return {.mean = cross.transpose() * weights, .explained = factor.solveLower(std::move(cross))};
}

Matrix Conditioning::evidenceSensitivity() const {
    Matrix sensitivity = factor.inverse();
    parallelBlocks(weights.size(), 128, [&](Index first, Index count) {
        for (Index column = first; column < first + count; ++column) {
            sensitivity.col(column) = 0.5 * (weights[column] * weights - sensitivity.col(column));
        }
    });
    return sensitivity;
}

std::optional<std::string> varianceRoundingNotice(double resolution, double noiseVariance) {
    if (noiseVariance == 0 || resolution <= 0.01 * noiseVariance) {
        return std::nullopt;
    }
    return "The signal is so much larger than the noise that rounding may have changed the evidence, and the standard "
           "deviations "
           "near the data. Raise noise_sd, or narrow the prior.";
}

}  // namespace credence
