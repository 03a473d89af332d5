#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"
#include "core/inference/sampling/chain_set.h"
#include "core/models/network/condensed_rows.h"

namespace credence {
namespace {

/// The posterior over a network's weights, with buffers of its own for one chain. The problem must outlive it.
struct WeightPosterior {
    WeightPosterior(const NetworkProblem& of, std::optional<CondensedRows> standIn, double tempering)
        : problem(of),
          condensed(std::move(standIn)),
          temperature(tempering),
          dataLoss(of),
          network(of.architecture),
          weights(of.priorSd.size()),
          slope(weights.size()) {}

    /// On the condensed rows, if there are any.
    double logDensity(const Vector& position, Vector& gradient) {
        weights = position.cast<float>();
        slope.setZero();
        const double fit = condensed ? condensedLoss() : wholeLoss();
        const double loss = fit + problem.penalty(weights, 1, slope);
        gradient = -slope.cast<double>() / temperature;
        return -loss / temperature;
    }

    /// What all the rows add to that.
    double correction(const Vector& position) {
        weights = position.cast<float>();
        return (condensedLoss() - wholeLoss()) / temperature;
    }

    double wholeLoss() { return dataLoss(weights, {0, problem.rows()}, 1, slope); }
    double condensedLoss() { return condensed->loss(problem.likelihood, network, weights, slope); }

    /// Weights never mix, since hidden units can swap places; predictions should.
    Vector predictions(const Vector& position, const MatrixF& inputs) {
        const Matrix outputs = network.forward(position.cast<float>(), inputs).cast<double>();
        return (problem.likelihood.kind == Likelihood::Kind::Categorical ? softmaxRows(outputs) : outputs).col(0);
    }

    const NetworkProblem& problem;
    std::optional<CondensedRows> condensed;
    double temperature;
    DataLoss dataLoss;
    Network network;
    VectorF weights;
    VectorF slope;
};

ChainSet chainsOver(const NetworkProblem& problem, const TrainingSettings& settings) {
    const std::optional<CondensedRows> condensed = CondensedRows::of(problem);
    std::vector<ChainStart> starts;
    for (int chain = 0; chain < settings.chains; ++chain) {
        const auto posterior = std::make_shared<WeightPosterior>(problem, condensed, settings.temperature);
        starts.push_back({.target = std::bind_front(&WeightPosterior::logDensity, posterior),
                          .position = startingWeights(problem, settings, chain).cast<double>(),
                          .watch = [posterior, at = settings.watchedInputs](const Vector& position) {
                              return posterior->predictions(position, at);
                          }});
        if (condensed) {
            starts.back().correction = std::bind_front(&WeightPosterior::correction, posterior);
        }
    }
    ChainPlan plan{.sampler = nutsStep,
                   .warmUp = std::clamp(settings.samples / 2, 30, 500),
                   .draws = settings.samples,
                   .targetAcceptance = problem.likelihood.learnsNoise() ? 0.95 : 0.85};
    plan.settings = {.stepSize = 0.02, .scales = problem.priorSd.cast<double>().cwiseMin(1), .maxDepth = 9};
    plan.stream = [seed = settings.seed](std::uint64_t chain, int step) {
        return RandomStream(seed + (chain << 32U), "nuts", step);
    };
    return {starts, plan};
}

/// Several chains of NUTS over all the weights and all the rows.
class NetworkNuts final : public NetworkMethod {
public:
    NetworkNuts(NetworkProblem problem, const TrainingSettings& settings)
        : problem_(std::move(problem)), temperature_(settings.temperature), chains_(chainsOver(problem_, settings)) {}

    int totalSteps() const override { return chains_.progress().total; }
    void advanceTo(int step) override { chains_.advanceTo(step); }
    NetworkBelief belief(Index count) const override { return NetworkBelief::evenly(chains_.draws(count)); }
    Findings findings() const override { return {.mixing = chains_.mixing(), .divergences = chains_.divergences()}; }

    double gradients() const override { return chains_.gradients(); }

    LossTerms loss() const override {
        LossTerms mean;
        const auto count = static_cast<double>(chains_.size());
        for (Index chain = 0; chain < chains_.size(); ++chain) {
            const ChainState& state = chains_.state(chain);
            const double penalty = 0.5 * state.position.cast<float>().cwiseQuotient(problem_.priorSd).squaredNorm();
            mean = {mean.fit + (-temperature_ * state.logDensity - penalty) / count, mean.penalty + penalty / count};
        }
        return mean;
    }

private:
    NetworkProblem problem_;
    double temperature_;
    ChainSet chains_;
};

double chainBytes(const Architecture& architecture, const TrainingSettings& settings, double rows) {
    return networkBytes(architecture, settings.chains * (settings.samples + 130.0), 2 * settings.chains + 2, rows);
}

}  // namespace

Method nutsMethod() {
    return networkMethod("hmc", "HMC (NUTS)", "HMC", {.samples = true, .hasTemperature = true, .needsWholeRun = true},
                         {"Prior", chainBytes, makeMethod<NetworkNuts>});
}

}  // namespace credence
