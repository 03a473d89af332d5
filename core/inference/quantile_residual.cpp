#include "core/inference/quantile_residual.h"

namespace credence {

double quantileResidual(const Family& family, double y, const FamilyMixture& mixture, RandomStream& stream) {
    const auto probabilityUpTo = [&](double value) {
        const Vector each =
            mixture.latents.binaryExpr(mixture.noiseSds, [&](double f, double sd) { return family.cdf(value, f, sd); });
        return each.dot(mixture.weights) / mixture.weights.sum();
    };
    double probability = probabilityUpTo(y);
    if (family.isDiscrete()) {
        probability = std::lerp(y > 0 ? probabilityUpTo(y - 1) : 0.0, probability, stream.uniform());
    }
    constexpr double mostCentralProbability = 1 - 1e-12;  // which keeps the quantile finite
    const double central = std::abs(2 * probability - 1);
    return std::copysign(centralZ(central < mostCentralProbability ? central : mostCentralProbability),
                         probability - 0.5);
}

}  // namespace credence
