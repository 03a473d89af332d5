#pragma once

#include "core/math/cholesky.h"
#include "core/models/network/network_problem.h"
#include "core/models/predictive.h"

namespace credence {

/// A Gaussian about the most probable weights, with precision A over those from `firstFree` on.
struct Curvature {
    VectorF mode;
    Index firstFree;
    Cholesky precision;
};

/// What a method believes about the weights, as weighted draws.
struct NetworkBelief {
    MatrixF draws;  ///< One in each column. Any first few are as varied as any others.
    Vector shares;  ///< They sum to 1.
    /// If set, predictions linearise the network about its mode instead of running the draws through it.
    std::shared_ptr<const Curvature> linearisation;

    static NetworkBelief evenly(MatrixF draws);
    VectorF mean() const { return draws * shares.cast<float>(); }
    VectorF sd() const { return ((draws.colwise() - mean()).cwiseAbs2() * shares.cast<float>()).cwiseSqrt(); }
};

/// The first output at any number of rows, for each column of weights.
Matrix firstOutputs(const Architecture& architecture, const MatrixF& weights, const MatrixF& inputs);

/// Regression of one target.
class NetworkPredictive final : public Predictive {
public:
    NetworkPredictive(const NetworkProblem& problem, NetworkBelief belief);

    const NetworkBelief& belief() const { return belief_; }

    Vector mean(const Inputs& at) const override { return marginals(at).mean; }
    Marginals marginals(const Inputs& at) const override;
    /// The belief's first draws; fewer than asked if it has fewer, and none for a single network.
    Matrix draws(const Inputs& at, const DrawSource& source) const override;

    /// Of a belief with many draws that run through the network.
    Matrix sample(const Inputs& at) const override;

private:
    /// The outputs at the mode, and the first one's gradient by the free weights, a column for each row.
    std::pair<MatrixF, Matrix> linearise(Network& network, const MatrixF& inputs) const;

    Architecture architecture_;
    Likelihood likelihood_;
    NetworkBelief belief_;
};

}  // namespace credence
