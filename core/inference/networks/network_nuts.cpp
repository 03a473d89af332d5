#include <ranges>

#include "core/base/parallel.h"
#include "core/inference/networks/trainer.h"
#include "core/inference/sampling/warm_up.h"
#include "core/models/classes/classifier.h"

namespace credence {
namespace {

int warmUpFor(const TrainingSettings& settings) {
    return std::clamp(settings.samples / 2, 30, 500);
}

class Chain {
public:
    Chain(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t number)
        : problem_(problem),
          dataLoss_(problem),
          network_(problem.architecture),
          watchedInputs_(settings.watchedInputs),
          seed_(settings.seed + (number << 32U)),
          warmUpLength_(warmUpFor(settings)),
          weights_(problem.priorSd.size()),
          slope_(weights_.size()),
          target_([this](const Vector& position, Vector& gradient) { return logPosterior(position, gradient); }),
          state_(target_, startingWeights(problem, settings, number).cast<double>()),
          sampler_{.stepSize = 0.02, .scales = problem.priorSd.cast<double>().cwiseMin(1), .maxDepth = 9},
          warmUp_(warmUpLength_, problem.likelihood.learnsNoise() ? 0.95 : 0.85, sampler_),
          draws(weights_.size(), settings.samples),
          watched(settings.samples, watchedInputs_.rows()) {}

    void advanceTo(int step) {
        for (; step_ < step; ++step_) {
            RandomStream stream(seed_, "nuts", step_);
            Transition transition = nutsStep(target_, state_, sampler_, stream);
            if (step_ < warmUpLength_) {
                warmUp_.learn(transition, sampler_);
            } else {
                divergences += transition.divergent ? 1 : 0;
                draws.col(kept()) = transition.next.position.cast<float>();
                const Matrix outputs = network_.forward(draws.col(kept()), watchedInputs_).cast<double>();
                const bool logits = problem_.likelihood.kind == Likelihood::Kind::Categorical;
                watched.row(kept()) = (logits ? softmaxRows(outputs) : outputs).col(0);
            }
            state_ = std::move(transition.next);
        }
    }

    Index kept() const { return std::max(0, step_ - warmUpLength_); }
    VectorF position() const { return state_.position.cast<float>(); }

    LossTerms loss() const {
        const double penalty = 0.5 * position().cwiseQuotient(problem_.priorSd).squaredNorm();
        return {-state_.logDensity - penalty, penalty};
    }

private:
    double logPosterior(const Vector& position, Vector& gradient) {
        weights_ = position.cast<float>();
        slope_.setZero();
        const double loss =
            dataLoss_(weights_, {0, problem_.rows()}, 1, slope_) + problem_.penalty(weights_, 1, slope_);
        gradient = -slope_.cast<double>();
        return -loss;
    }

    const NetworkProblem& problem_;
    DataLoss dataLoss_;
    Network network_;
    MatrixF watchedInputs_;
    std::uint64_t seed_;
    int warmUpLength_;
    VectorF weights_;
    VectorF slope_;
    LogDensity target_;
    ChainState state_;
    SamplerSettings sampler_;
    WarmUp warmUp_;
    int step_ = 0;

public:
    MatrixF draws;
    Matrix watched;  // the predictions of each draw
    int divergences = 0;
};

/// Several chains of NUTS over all the weights and all the rows.
class NetworkNuts final : public NetworkMethod {
public:
    NetworkNuts(NetworkProblem problem, const TrainingSettings& settings)
        : problem_(std::move(problem)), steps_(warmUpFor(settings) + settings.samples) {
        for (int chain = 0; chain < settings.chains; ++chain) {
            chains_.push_back(std::make_unique<Chain>(problem_, settings, chain));
        }
    }

    int totalSteps() const override { return steps_; }

    void advanceTo(int step) override {
        parallelFor(std::ssize(chains_), [&](Index chain) { chains_[chain]->advanceTo(step); });
    }

    /// During warm-up, just where the chains are.
    NetworkBelief belief(Index count) const override {
        const std::vector<Index> order = coarseToFine(kept());
        const Index chains = std::ssize(chains_);
        MatrixF draws(problem_.priorSd.size(), std::min(count, std::max<Index>(kept(), 1) * chains));
        for (Index i = 0; i < draws.cols(); ++i) {
            const Chain& chain = *chains_[i % chains];
            draws.col(i) = order.empty() ? chain.position() : VectorF(chain.draws.col(order[i / chains]));
        }
        return NetworkBelief::evenly(std::move(draws));
    }

    LossTerms loss() const override { return meanLoss(chains_); }

    /// Weights never mix, since hidden units can swap places; predictions should.
    Findings findings() const override {
        Findings result{.divergences = 0};
        for (const auto& chain : chains_) {
            *result.divergences += chain->divergences;
        }
        if (kept() < Mixing::leastDraws) {
            return result;
        }
        result.divergentShare = *result.divergences / static_cast<double>(kept() * std::ssize(chains_));
        result.mixing.emplace();
        Matrix predictions(kept(), chains_.size());
        for (Index place = 0; place < chains_.front()->watched.cols(); ++place) {
            for (Index chain = 0; chain < predictions.cols(); ++chain) {
                predictions.col(chain) = chains_[chain]->watched.col(place).head(kept());
            }
            result.mixing->include(predictions);
        }
        return result;
    }

private:
    Index kept() const {
        return std::ranges::min(chains_ | std::views::transform([](const auto& chain) { return chain->kept(); }));
    }

    NetworkProblem problem_;
    int steps_;
    std::vector<std::unique_ptr<Chain>> chains_;
};

void check(const Architecture& architecture, const TrainingSettings& settings) {
    checkCopies(architecture, settings.chains * (settings.samples + 130.0), 2 * settings.chains + 2);
}

}  // namespace

NetworkMethodKind nutsMethod() {
    return {"hmc", "HMC (NUTS)", "HMC", "Prior", check, makeMethod<NetworkNuts>};
}

}  // namespace credence
