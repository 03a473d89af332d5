#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"
#include "core/math/reproducible.h"

namespace credence {
namespace {

/// Independent Gaussian weights w = μ + σ ε with σ = softplus(ρ), trained on the negative ELBO. Its parameters are all
/// the μ and then all the ρ.
class BayesByBackprop final : public Trainer {
public:
    BayesByBackprop(const NetworkProblem& problem, const TrainingSettings& settings)
        : Trainer(problem, settings, start(problem, settings)),
          dataLoss_(problem_),
          size_(problem.architecture.weights()),
          sd_(size_),
          expOfMinusRho_(size_),
          noise_(size_),
          weights_(size_),
          slope_(size_),
          bySd_(size_) {}

    LossTerms lossAt(const VectorF& parameters, int step, VectorF& gradient) override {
        const auto mean = parameters.head(size_);
        const auto rho = parameters.tail(size_);
        sd_ = rho;
        reproducible::softplus(sd_);
        expOfMinusRho_ = -rho;
        reproducible::exp(expOfMinusRho_);
        bySd_.setZero();
        RandomStream stream(settings_.seed, "noise", step);
        LossTerms terms;
        const int drawsPerStep = settings_.drawsPerStep;
        for (int draw = 0; draw < drawsPerStep; ++draw) {
            if (draw % 2 == 0) {
                stream.fillWithNormals(std::span(noise_.data(), size_));
            } else {
                noise_ = -noise_;
            }
            weights_ = mean + sd_.cwiseProduct(noise_);
            slope_.setZero();
            terms.fit +=
                dataLoss_(weights_, batchAt(step), 1.0F / static_cast<float>(drawsPerStep), slope_) / drawsPerStep;
            gradient.head(size_) += slope_;
            bySd_ += slope_.cwiseProduct(noise_);
        }

        // At full weight from the start, the KL term flattens the network before it has learned anything. It is phased
        // in over the first third, so the rest of the run, and its end, is on the true ELBO.
        const float weight = std::min(1.0F, 3.0F * static_cast<float>(step + 1) / static_cast<float>(settings_.steps));
        const auto prior = problem_.priorSd.array();
        const auto ratio = sd_.array() / prior;
        terms.penalty = (0.5F * (ratio.square() + (mean.array() / prior).square() - 1) - ratio.log()).sum();
        gradient.head(size_).array() += weight * mean.array() / prior.square();
        gradient.tail(size_).array() +=
            (bySd_.array() + weight * (ratio / prior - 1.0F / sd_.array())) / (1 + expOfMinusRho_.array());
        return terms;
    }

    NetworkBelief belief(Index count) const override {
        VectorF sd = parameters().tail(size_);
        reproducible::softplus(sd);
        return NetworkBelief::evenly((sd.asDiagonal() * mirroredNormals(size_, count, settings_.seed)).colwise() +
                                     parameters().head(size_));
    }

private:
    /// Nearly certain weights, so that the first gradients are about the data and not the noise.
    static VectorF start(const NetworkProblem& problem, const TrainingSettings& settings) {
        VectorF parameters(2 * problem.priorSd.size());
        const auto inverseSoftplus = [](double sd) { return static_cast<float>(std::log(std::expm1(sd))); };
        parameters << startingWeights(problem, settings),
            (0.02F * problem.priorSd.array().min(1)).unaryExpr(inverseSoftplus);
        return parameters;
    }

    DataLoss dataLoss_;
    Index size_;
    VectorF sd_;
    VectorF expOfMinusRho_;
    VectorF noise_;
    VectorF weights_;
    VectorF slope_;
    VectorF bySd_;
};

}  // namespace

Method bayesByBackpropMethod() {
    return networkMethod("bbb", "Bayes by Backprop", "BBB", {}, {"KL", oneNetworkBytes, makeMethod<BayesByBackprop>});
}

}  // namespace credence
