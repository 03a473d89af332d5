#pragma once

#include "core/inference/multilevel/multilevel_mode.h"
#include "core/inference/sampling/remedied_chains.h"
#include "core/inference/stochastic_vi.h"

namespace credence {

/// What NUTS moves in place of the groups' effects.
enum class Parameterisation { Adaptive, NonCentred, Centred };

/// One way of inference on a multilevel model. Until it is done, its draws are those of Laplace's approximation.
class MultilevelFit final : public Fitting {
public:
    struct Plan {
        Inference inference = Inference::Hmc;
        int samples = 1000;  ///< For each of four chains.
        std::uint64_t seed = 0;
        Parameterisation form = Parameterisation::Adaptive;
        bool samplesLonger = false;  ///< Whether improve() may draw more than `samples`.
    };

    MultilevelFit(std::shared_ptr<const MultilevelMode> mode, Plan plan);

    bool done() const override { return done_; }
    void advance() override;
    /// They do not judge finished chains, since that is done on the quantities that are reported.
    const Findings& findings() const override { return findings_; }
    /// Takes the diagnostics of the finished chains. If they show a fault and the budget of work allows, it starts a
    /// remedy and is no longer done: other settings against divergences, and then longer chains against poor mixing.
    /// A parameterisation other than the adaptive one is left to show its faults.
    void improve(const Mixing& mixing);
    /// How many remedies it has started. Until one is done, the draws are those from before it.
    int remedies() const { return chains_ ? chains_->remedies() : 0; }

    /// Of the parameters, one in each column. NUTS's are chain after chain.
    const Matrix& draws() const { return draws_; }
    /// Null unless it samples. They watch the parameters.
    const ChainSet* chains() const { return chains_ ? &chains_->chains() : nullptr; }

private:
    struct SamplerChoice {
        Parameterisation form;
        double targetAcceptance;
    };

    ChainSet chainsFor(SamplerChoice choice) const;

    void advanceChains();
    void advanceVi();
    /// The findings of a method that has no answer yet.
    void noteProgress();
    void drawFromGaussian(Index most);

    std::shared_ptr<const MultilevelMode> mode_;
    Plan plan_;
    LogDensity target_;
    StochasticVi gaussian_;  // until it takes a step, it is Laplace's approximation
    std::optional<RemediedChains> chains_;
    Matrix draws_;
    Findings findings_;
    bool done_;
};

}  // namespace credence
