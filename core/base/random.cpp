#include "core/base/random.h"

#include <numeric>

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace credence {
namespace {

/// Folds `part` into `key` so that neighbouring parts give unrelated keys.
std::uint64_t mixed(std::uint64_t key, std::uint64_t part) {
    return pcg64_once_insecure(key ^ part)();
}

std::uint64_t streamKey(std::uint64_t seed, std::string_view purpose, std::uint64_t member) {
    std::uint64_t key = mixed(mixed(0, seed), member);
    for (const char letter : purpose) {
        key = mixed(key, static_cast<unsigned char>(letter));
    }
    return key;
}

}  // namespace

RandomStream::RandomStream(std::uint64_t seed, std::string_view purpose, std::uint64_t member)
    : engine_(streamKey(seed, purpose, member)) {}

double RandomStream::uniform() {
    return boost::random::uniform_01<double>()(engine_);
}

double RandomStream::normal() {
    return boost::random::normal_distribution<double>()(engine_);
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
