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
        bool samplesLonger = false;  ///< Whether improve() may draw more than `samples`.
    };

    /// Of the draws of all the chains together.
    static constexpr double mostDrawnValues = 25'000'000;
    // The limits that Vehtari and others (2021) advise, for four chains.
    static constexpr double mostRHat = 1.01;
    static constexpr double leastEss = 400;

    MultilevelFit(std::shared_ptr<const MultilevelMode> mode, Plan plan);

    bool done() const { return done_; }
    /// If it is cancelled, it can be called again.
    void advance();
    /// Takes the diagnostics of the finished chains. If they show a fault and the budget of work allows, it starts a
    /// remedy and is no longer done: other settings against divergences, and then longer chains against poor mixing.
    /// A parameterisation other than the adaptive one is left to show its faults.
    void improve(const Mixing& mixing);
    /// How many remedies it has started. Until one is done, the draws are those from before it.
    int remedies() const { return remedies_; }

    /// Of the parameters, one in each column. NUTS's are chain after chain.
    const Matrix& draws() const { return draws_; }
    /// Null unless it samples. They watch the parameters.
    const ChainSet* chains() const { return chains_ ? &*chains_ : nullptr; }
    /// Laplace's approximation of the log evidence, or for VI, once it is done, the ELBO.
    double evidence() const { return evidence_; }

private:
    struct SamplerChoice {
        Parameterisation form;
        double targetAcceptance;
    };
    struct FinishedChains {
        ChainSet chains;
        double faults;
    };

    ChainSet chainsFor(SamplerChoice choice) const;
    /// Whether the work so far, and that multiple of the present chains' work, stay within the budget.
    bool affords(double multiple) const;
    // Each says whether it has changed the chains.
    bool tryOtherSettings(const Mixing& mixing);
    bool sampleLonger(const Mixing& mixing);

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
    std::vector<SamplerChoice> untried_;  // the next one last
    std::optional<FinishedChains> best_;  // of the earlier settings
    double earlierGradients_ = 0;
    int remedies_ = 0;
    Matrix draws_;
    double evidence_ = 0;
    bool done_;
};

}  // namespace credence
