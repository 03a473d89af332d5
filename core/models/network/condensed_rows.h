#pragma once

#include "core/models/network/network_problem.h"

namespace credence {

/// A few weighted rows that stand in for the many rows of a curve with Gaussian noise. The input's range is cut into
/// bins, and each bin becomes two rows. They have the bin's likelihood exactly if the network is a straight line
/// across the bin and the noise is constant there.
struct CondensedRows {
    /// Nothing if the problem is of another kind, or would keep more than a quarter of its rows.
    static std::optional<CondensedRows> of(const NetworkProblem& problem);

    /// −ln p(y | w) under the stand-in. Adds its gradient to `gradient`.
    double loss(const Likelihood& likelihood, Network& network, const VectorF& weights, VectorF& gradient) const;

    MatrixF x;
    MatrixF summaries;  ///< As Likelihood::summarisedLoss() takes them.
};

}  // namespace credence
