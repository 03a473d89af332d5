#pragma once

#include "core/inference/sampling/posterior_chains.h"

namespace credence {

/// Chains on a posterior that can be started again with other settings against divergences, and run longer against
/// poor mixing, within a budget of work.
class RemediedChains {
public:
    struct Plan {
        int samples = 1000;          ///< For each chain, at first.
        bool samplesLonger = false;  ///< Whether a remedy may draw more.
        int otherSettings = 0;       ///< How many there are to try.
        Index cost = 1;              ///< Of one gradient, roughly, in multiplications.
        Index watched = 0;           ///< How many quantities the chains watch.
    };

    /// Of the draws of all the chains together.
    static constexpr double mostDrawnValues = 25'000'000;
    /// A target for the acceptance rate that makes the steps about a third as long as usual.
    static constexpr double cautiousAcceptance = 0.99;

    RemediedChains(ChainSet first, Plan plan) : chains_(std::move(first)), plan_(plan) {}

    /// A short piece of the sampling; false if none was left. If it is cancelled, it can be called again.
    bool advance();
    /// Takes the diagnostics of the finished chains, and says whether it has started a remedy. `chainsFor` starts the
    /// chains of another setting, counted from 0.
    bool improve(const Mixing& mixing, const std::function<ChainSet(int setting)>& chainsFor);

    const ChainSet& chains() const { return chains_; }
    int remedies() const { return remedies_; }
    /// Of the watched quantities: a column for each draw, chain after chain.
    Matrix draws() const;
    /// What a plot says while they run.
    std::string waitingWords(const std::string& standIn) const;

private:
    struct FinishedChains {
        ChainSet chains;
        double faults;
    };

    /// Whether the work so far, and that multiple of the present chains' work, stay within the budget.
    bool affords(double multiple) const;
    // Each says whether it has changed the chains.
    bool tryOtherSettings(const Mixing& mixing, const std::function<ChainSet(int)>& chainsFor);
    bool sampleLonger(const Mixing& mixing);

    ChainSet chains_;
    Plan plan_;
    int tried_ = 0;
    std::optional<FinishedChains> best_;  // of the earlier settings
    double earlierGradients_ = 0;
    int remedies_ = 0;
};

}  // namespace credence
