#pragma once

#include "core/inference/latent/latent_fitting.h"
#include "core/inference/multilevel/multilevel_mode.h"
#include "core/inference/sampling/chain_set.h"

namespace credence {

/// What NUTS moves in place of the groups' effects.
enum class Parameterisation { Adaptive, NonCentred, Centred };

/// One way of inference on a multilevel model. Until it is done, its draws are those of Laplace's approximation.
class MultilevelFit {
public:
    struct Plan {
        Inference inference = Inference::Hmc;
        int samples = 1000;  ///< For each of four chains.
        std::uint64_t seed = 0;
        Parameterisation form = Parameterisation::Adaptive;
    };

    MultilevelFit(std::shared_ptr<const MultilevelMode> mode, Plan plan);

    bool done() const { return done_; }
    /// If it is cancelled, it can be called again.
    void advance();

    /// Of the parameters, one in each column. NUTS's are chain after chain.
    const Matrix& draws() const { return draws_; }
    /// Null unless it samples. They watch the parameters.
    const ChainSet* chains() const { return chains_ ? &*chains_ : nullptr; }
    /// Laplace's approximation of the log evidence, or for VI, once it is done, the ELBO.
    double evidence() const { return evidence_; }

private:
    void startChains();
    void stepVariational();
    /// From the Gaussian that `mean_`, `lower_` and `spreads_` describe.
    Vector fromNormals(const Vector& normals) const;
    Matrix mirroredNormals(Index count, int round) const;
    void drawFromGaussian(Index most);

    std::shared_ptr<const MultilevelMode> mode_;
    Plan plan_;
    LogDensity target_;
    Vector mean_;
    Matrix lower_;    // of the globals
    Vector spreads_;  // of the rest
    int steps_ = 0;
    std::optional<ChainSet> chains_;
    Matrix draws_;
    double evidence_ = 0;
    bool done_;
};

}  // namespace credence
