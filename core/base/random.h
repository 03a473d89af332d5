#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <pcg_random.hpp>

namespace credence {

/// Random numbers keyed by (seed, purpose, member), the same with every standard library.
class RandomStream {
public:
    RandomStream(std::uint64_t seed, std::string_view purpose, std::uint64_t member = 0);

    double uniform();  ///< On [0, 1).
    double normal();
    std::vector<std::size_t> permutation(std::size_t size);

private:
    pcg32 engine_;
};

}  // namespace credence
