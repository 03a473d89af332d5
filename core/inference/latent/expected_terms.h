#pragma once

#include "core/math/distributions.h"
#include "core/math/matrix.h"

namespace credence {

/// The mean of a logarithm's terms under a Gaussian. The curvature comes from the slopes, by Stein's lemma, so a corner
/// counts too.
template <typename Terms>
LogTerms expected(Normal x, const Terms& termsAt) {
    static const Vector nodes = toVector(evenGrid({-5.85, 5.85}, 40));
    static const Vector weights =
        (-0.5 * nodes.array().square()).exp().matrix() / (-0.5 * nodes.array().square()).exp().sum();
    if (!(x.sd > 1e-7 * std::abs(x.mean))) {
        return termsAt(x.mean);
    }
    LogTerms sums;
    for (Index k = 0; k < nodes.size(); ++k) {
        const LogTerms terms = termsAt(x.mean + nodes[k] * x.sd);
        sums = {sums.value + weights[k] * terms.value, sums.slope + weights[k] * terms.slope,
                sums.curvature - weights[k] * terms.slope * nodes[k] / x.sd};
    }
    return sums;
}

}  // namespace credence
