#include <numbers>

#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// p(u) = exp(−√2 |u|) / √2, whose standard deviation is 1.
LogTerms laplacePriorAt(double u) {
    return {-std::numbers::sqrt2 * u - std::numbers::ln2 / 2, -std::numbers::sqrt2, 0};
}

double laplacePriorDraw(RandomStream& stream) {
    const double variance = -std::log1p(-stream.uniform());
    return std::sqrt(variance) * stream.normal();
}

}  // namespace

Distribution laplaceDistribution() {
    const PriorKind prior{
        .label = "Laplace (lasso)",
        .density = {.at = laplacePriorAt, .draw = laplacePriorDraw, .isLogConcave = true, .hasCorner = true},
        .spellings = {.equation = "Laplace(0, sd {scale})", .statement = "laplace({centre}, {scale} / sqrt(2))"}};
    return {.name = "laplace", .prior = prior};
}

}  // namespace credence
