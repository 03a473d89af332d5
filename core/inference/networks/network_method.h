#pragma once

#include "core/inference/fitting.h"
#include "core/models/network/network_belief.h"

namespace credence {

struct TrainingSettings {
    std::uint64_t seed = 0;
    int steps = 1000;
    double learningRate = 0.01;
    Index batchSize = 0;  ///< 0 for all the rows.
    double dropRate = 0.1;
    int drawsPerStep = 4;  ///< Of masks, or of weights in mirrored pairs.
    int members = 5;
    double adversarial = 0;
    bool membersDecay = false;  ///< Whether an ensemble's members have the prior in their loss.
    bool validationWeights = false;
    bool linearised = true;
    Index mostFullWeights = 5000;  ///< With more, Laplace treats only the last layer as uncertain.
    int chains = 4;
    int samples = 500;               ///< For each chain, after its warm-up.
    bool samplesUntilMixed = false;  ///< Whether self-tuning may take more.
    double temperature = 1;          ///< A sampler aims at the posterior to the power 1/T.
    /// For standardised values: whether the prior of each layer, and the noise, are chosen to suit the examples.
    bool tunesPrior = false;
    bool tunesNoise = false;
    bool choosesNoiseKind = false;  ///< Whether a tuned noise may also come to depend on the inputs.
    MatrixF watchedInputs;          ///< Where a sampler's predictions are checked for mixing.
};

/// A loss in nats: −ln p(y | w), and what the prior adds.
struct LossTerms {
    double fit = 0;
    double penalty = 0;

    double total() const { return fit + penalty; }
};

/// A way to infer a network's weights. It owns no loop and no thread, and its state after a given number of steps
/// does not depend on how they were split up or interrupted.
class NetworkMethod {
public:
    virtual ~NetworkMethod() = default;

    virtual int totalSteps() const = 0;
    virtual void advanceTo(int step) = 0;
    /// At most `count` draws.
    virtual NetworkBelief belief(Index count) const = 0;
    /// At the last step, averaged over members or chains.
    virtual LossTerms loss() const = 0;
    /// Whether training has stopped, at its last sound weights.
    virtual bool diverged() const { return false; }

    virtual Findings findings() const { return {}; }
    /// For a sampler: how many gradients it has computed.
    virtual double gradients() const { return 0; }
    /// After training: tells a method whose belief depends on the noise that its level has been estimated again.
    virtual void setNoiseSd(double /*noiseSd*/) {}
};

/// What one way of inferring a network's weights has of its own.
struct NetworkAlgorithm {
    std::string penaltyName;  ///< What the prior adds to its loss.
    /// About the most memory that it takes on so many rows. Throws InputError past a limit of its own.
    double (*bytes)(const Architecture& architecture, const TrainingSettings& settings, double rows) = nullptr;
    std::unique_ptr<NetworkMethod> (*make)(const NetworkProblem& problem, const TrainingSettings& settings) = nullptr;
};

Model networkModel(const NetworkProblem& problem, NetworkBelief belief);

/// The memory of so many copies of the network's weights and of its working buffers, and of so many rows of data.
double networkBytes(const Architecture& architecture, double weightCopies, double workingCopies, double rows);

}  // namespace credence
