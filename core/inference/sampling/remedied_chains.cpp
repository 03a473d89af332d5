#include "core/inference/sampling/remedied_chains.h"

namespace credence {

bool RemediedChains::affords(double multiple) const {
    constexpr double budget = 2e10;  // in multiplications: about ten seconds of one processor
    return (earlierGradients_ + (1 + multiple) * chains_.gradients()) * static_cast<double>(plan_.cost) <= budget;
}

bool RemediedChains::tryOtherSettings(const Mixing& mixing, const std::function<ChainSet(int)>& chainsFor) {
    // Chains that avoid divergences by hardly moving are no better, so half the wanted effective size counts as ten.
    const double faults = chains_.divergences() + 10 * std::max(0.0, limitsForEstimates.leastEss / mixing.ess - 1);
    const bool isBest = !best_ || faults < best_->faults;
    const bool isCured = isBest && chains_.divergences() == 0;
    if (!isCured && tried_ < plan_.otherSettings && affords(2)) {
        ChainSet next = chainsFor(tried_);
        ++tried_;
        earlierGradients_ += chains_.gradients();
        if (isBest) {
            best_ = FinishedChains{std::move(chains_), faults};
        }
        chains_ = std::move(next);
        return true;
    }
    tried_ = plan_.otherSettings;
    if (!isBest) {
        earlierGradients_ += chains_.gradients() - best_->chains.gradients();
        chains_ = std::move(best_->chains);
    }
    best_.reset();
    return !isBest;
}

bool RemediedChains::sampleLonger(const Mixing& mixing) {
    constexpr Index mostLengthening = 8;
    const Index longer = 2 * chains_.kept();
    if (mixing.hasMixed(limitsForEstimates) || !plan_.samplesLonger || longer > mostLengthening * plan_.samples ||
        !affords(1) || static_cast<double>(longer * chains_.size() * plan_.watched) > mostDrawnValues) {
        return false;
    }
    chains_.extendTo(static_cast<int>(longer));
    return true;
}

bool RemediedChains::improve(const Mixing& mixing, const std::function<ChainSet(int)>& chainsFor) {
    const bool hasStarted = tryOtherSettings(mixing, chainsFor) || sampleLonger(mixing);
    remedies_ += hasStarted ? 1 : 0;
    return hasStarted;
}

bool RemediedChains::advance() {
    const auto [done, total] = chains_.progress();
    const Index steps = std::clamp<Index>(200'000 / plan_.cost, 1, 50);
    if (done < total) {
        chains_.advanceTo(std::min(total, done + static_cast<int>(steps)));
    }
    return done < total;
}

Matrix RemediedChains::draws() const {
    Matrix all(plan_.watched, chains_.kept() * chains_.size());
    for (Index quantity = 0; quantity < all.rows(); ++quantity) {
        all.row(quantity) = chains_.trace(quantity).reshaped();
    }
    return all;
}

std::string RemediedChains::waitingWords(const std::string& standIn) const {
    const auto [done, total] = chains_.progress();
    const long long percent = 100LL * done / total;
    return remedies_ > 0 ? fmt::format("Sampling again, {}%: these samples have not converged", percent)
                         : waitingAlarm(fmt::format("Sampling, {}%", percent), standIn);
}

}  // namespace credence
