#include "core/base/random.h"

#include <bit>

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace credence {
namespace {

constexpr std::uint64_t increment = 1442695040888963407ULL;

std::uint64_t nextState(std::uint64_t state) {
    return state * 6364136223846793005ULL + increment;
}

/// Folds `part` into `key` so that neighbouring parts give unrelated keys, by PCG's RXS M XS permutation.
std::uint64_t mixed(std::uint64_t key, std::uint64_t part) {
    std::uint64_t bits = nextState((key ^ part) + increment);
    bits = (bits ^ (bits >> (5 + (bits >> 59U)))) * 12605985483714917081ULL;
    return bits ^ (bits >> 43U);
}

std::uint64_t streamKey(std::uint64_t seed, std::string_view purpose, std::uint64_t member) {
    std::uint64_t key = mixed(mixed(0, seed), member);
    for (const char letter : purpose) {
        key = mixed(key, static_cast<unsigned char>(letter));
    }
    return key;
}

}  // namespace

std::uint32_t RandomBits::operator()() {
    const std::uint64_t bits = std::exchange(state, nextState(state));
    return std::rotr(static_cast<std::uint32_t>((bits ^ (bits >> 18U)) >> 27U), static_cast<int>(bits >> 59U));
}

RandomStream::RandomStream(std::uint64_t seed, std::string_view purpose, std::uint64_t member)
    : engine_{nextState(streamKey(seed, purpose, member) + increment)} {}

double RandomStream::uniform() {
    return engine_() * 0x1p-32;
}

double RandomStream::gamma(double shape) {
    return boost::random::gamma_distribution<>(shape)(engine_);
}

double RandomStream::poisson(double mean) {
    if (mean > 1e9) {
        return std::round(mean + std::sqrt(mean) * normal());
    }
    return mean > 0 ? boost::random::poisson_distribution<>(mean)(engine_) : 0;
}

/// A success is a uniform number below the probability. While there are many, the middle one of them is drawn from
/// its beta distribution, which settles half of the trials at once (Devroye, 1986).
double RandomStream::binomial(double trials, double chance) {
    constexpr double fewTrials = 16;
    double successes = 0;
    while (trials > fewTrials) {
        const double rank = std::floor((trials + 1) / 2);
        const double below = gamma(rank);
        const double middle = below / (below + gamma(trials + 1 - rank));
        if (middle < chance) {
            successes += rank;
            trials -= rank;
            chance = (chance - middle) / (1 - middle);
        } else {
            trials = rank - 1;
            chance /= middle;
        }
    }
    for (int trial = 0; trial < trials; ++trial) {
        successes += uniform() < chance ? 1 : 0;
    }
    return successes;
}

double RandomStream::normal() {
    return boost::random::normal_distribution<double>()(engine_);
}

void RandomStream::fillWithNormals(std::span<float> values) {
    RandomBits engine = engine_;  // a copy stays in a register
    for (float& value : values) {
        value = static_cast<float>(boost::random::normal_distribution<double>()(engine));
    }
    engine_ = engine;
}

std::vector<std::size_t> RandomStream::permutation(std::size_t size) {
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t left = size; left > 1; --left) {
        std::swap(order[left - 1], order[boost::random::uniform_int_distribution<std::size_t>(0, left - 1)(engine_)]);
    }
    return order;
}

}  // namespace credence
