#include <numbers>

#include "core/models/priors/weight_prior.h"

namespace credence {

/// p(u) = exp(−√2 |u|) / √2, whose standard deviation is 1.
const WeightPrior& laplacePrior() {
    static const WeightPrior prior{.at =
                                       [](double u) {
                                           return LogTerms{-std::numbers::sqrt2 * u - std::numbers::ln2 / 2,
                                                           -std::numbers::sqrt2, 0};
                                       },
                                   .draw =
                                       [](RandomStream& stream) {
                                           const double variance = -std::log1p(-stream.uniform());
                                           return std::sqrt(variance) * stream.normal();
                                       },
                                   .isLogConcave = true,
                                   .hasCorner = true};
    return prior;
}

}  // namespace credence
