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
        .spellings = {.equation = "Laplace(0, sd {scale})",
                      .stan = "{weights} ~ double_exponential(0, {scale} / sqrt(2));",
                      .pymc = R"(pm.Laplace("slopes", 0, {scale} / np.sqrt(2), shape={count}))"}};
    return {.name = "laplace", .prior = prior};
}

}  // namespace credence
