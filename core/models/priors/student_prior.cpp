#include <numbers>

#include "core/models/priors/weight_prior.h"

namespace credence {

/// Three degrees of freedom: p(u) = 6√3 / π (3 + u²)².
const WeightPrior& studentPrior() {
    static const WeightPrior prior{
        .at =
            [](double u) {
                const double inverse = 1 / (3 + u * u);
                return LogTerms{std::log(6 * std::numbers::sqrt3 / std::numbers::pi) + 2 * std::log(inverse),
                                -4 * u * inverse, 4 * inverse * (6 * inverse - 1)};
            },
        .draw =
            [](RandomStream& stream) {
                double squares = 0;
                for (int degree = 0; degree < 3; ++degree) {
                    squares += square(stream.normal());
                }
                return stream.normal() / std::sqrt(squares / 3);
            }};
    return prior;
}

}  // namespace credence
