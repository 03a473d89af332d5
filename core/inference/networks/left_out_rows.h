#pragma once

#include "core/models/network/network_belief.h"

namespace credence {

/// What a trained network would predict for each of up to 1,000 of its rows if it had not seen that row. It takes one
/// Newton step from the fit, which is exact for a linear model with Gaussian noise (Rad and Maleki, 2020).
class LeftOutRows {
public:
    /// The problem is one of values, and has some rows.
    LeftOutRows(const NetworkProblem& problem, const NetworkBelief& belief);

    /// The factor on the network's noise that suits these predictions' errors, allowing for how few rows there are.
    double noiseFactor() const;
    /// A sentence for the plot if the rows contradict the band. A noise that was tuned on these rows is wider than
    /// their errors on purpose, which then does not count.
    std::optional<std::string> contradiction(std::uint64_t seed, bool noiseWasTuned) const;

private:
    double noiseSdAt(Index row, double factor) const { return std::hypot(factor * noiseSds_[row], knownErrors_[row]); }

    std::shared_ptr<const Family> family_;
    double allRows_;
    Inputs x_;
    Vector y_;
    Vector knownErrors_;
    Vector noiseSds_;
    Vector leverages_;  // each row's share in its own fitted value
    Vector means_;      // of f, without the row
    Vector variances_;
};

}  // namespace credence
