#pragma once

#include "core/inference/latent/latent_mode.h"

namespace credence {

/// The Gaussian, of any covariance, that maximises the ELBO, by natural gradients. Each row and each weight needs an
/// expectation in just one dimension, so they are sums over a grid, and nothing is random.
class LatentVi {
public:
    /// The problem must outlive it.
    LatentVi(const LatentProblem& problem, const LatentMode& start);

    bool done() const { return converged() || steps_ >= 300; }
    bool converged() const { return settled_; }
    void step();

    const WeightBelief& belief() const { return now_.belief; }
    double elbo() const { return now_.elbo + problem_.logConstant(); }

private:
    struct State {
        Matrix precision;
        WeightBelief belief;
        double elbo = 0;
        Vector slope;  // by the mean
        Matrix bend;   // the expected curvature, which the precision equals at the optimum
    };

    State stateAt(const Vector& mean, const Matrix& precision) const;

    const LatentProblem& problem_;
    State now_;
    double rate_ = 1;
    int steps_ = 0;
    bool settled_ = false;
};

/// Laplace's approximation of ln p(y), where that is sound, and otherwise the ELBO.
double approximateEvidence(const LatentProblem& problem);
/// Which of the two that is.
const char* evidenceWords(const LatentProblem& problem);

}  // namespace credence
