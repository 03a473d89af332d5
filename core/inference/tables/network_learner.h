#pragma once

#include "core/inference/tables/learner.h"

namespace credence {

/// A network for standardised examples, with a prior scaled by fan-in. `noise` is ignored for classes.
NetworkProblem problemFor(const Examples& examples, const std::vector<Index>& hidden, Activation activation,
                          Likelihood::Kind noise, double priorSd);

TableModel networkModel(const NetworkProblem& problem, NetworkBelief belief);

/// Trains a few candidates side by side, and picks the prior, the kind of noise, the drop rate, the step at which to
/// stop and a factor on the noise by the log-likelihood of a fifth of the rehearsal's rows.
std::unique_ptr<Learner> makeNetworkLearner(const LearnerSettings& settings, const Examples& rehearsal, Examples all);

}  // namespace credence
