#include "core/inference/sampling/posterior_chains.h"

#include <fmt/format.h>

namespace credence {
namespace {

ChainPlan posteriorPlan(Index dimension, int samples, std::uint64_t seed, double targetAcceptance) {
    return {.settings = {.stepSize = 0.5, .scales = Vector::Ones(dimension)},
            .warmUp = std::clamp(samples / 2, 30, 500),
            .draws = samples,
            .targetAcceptance = targetAcceptance,
            .stream = [seed](std::uint64_t chain, int step) {
                return RandomStream(seed + (chain << 32U), "posterior", step);
            }};
}

}  // namespace

Vector plausibleStart(const LogDensity& target, const Vector& centre, Vector offset) {
    Vector unused;
    const double floor = target(centre, unused) - 20 - 2 * static_cast<double>(offset.size());
    for (int halving = 0; halving < 60 && !(target(centre + offset, unused) > floor); ++halving) {
        offset /= 2;
    }
    return centre + offset;
}

ChainSet posteriorChains(const std::vector<ChainStart>& starts, int samples, std::uint64_t seed,
                         double targetAcceptance, Sampler sampler) {
    ChainPlan plan = posteriorPlan(starts.front().position.size(), samples, seed, targetAcceptance);
    plan.sampler = std::move(sampler);
    return {starts, plan};
}

ChainSet splitPosteriorChains(const std::vector<ChainStart>& starts, int samples, std::uint64_t seed,
                              double targetAcceptance) {
    // Three steps of this length turn a little more than half a circle, where NUTS stops.
    constexpr double longestSplitStep = 1.3;
    constexpr int longestWarmUp = 200;  // there is little to tune
    ChainPlan plan = posteriorPlan(starts.front().position.size(), samples, seed, targetAcceptance);
    plan.warmUp = std::min(plan.warmUp, longestWarmUp);
    plan.settings.splitsOffStandardNormal = true;
    plan.settings.longestStep = longestSplitStep;
    return {starts, plan};
}

Findings samplingFindings(const ChainSet& chains, const std::string& standIn) {
    if (const auto [done, total] = chains.progress(); done < total) {
        return {.alarm = waitingAlarm(fmt::format("Sampling, {}%", 100LL * done / total), standIn)};
    }
    Findings found{.mixing = chains.mixing(), .divergences = chains.divergences()};
    found.alarm = found.mixing->alarm();
    if (!found.alarm.empty()) {
        found.notices = {found.mixing->notice() + " Raising samples may help."};
    }
    return found;
}

}  // namespace credence
