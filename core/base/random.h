#pragma once

#include "core/base/basics.h"

namespace credence {

/// O'Neill's PCG32. Saved scenes depend on its exact sequence, so no library's version of it may decide.
struct RandomBits {
    using result_type = std::uint32_t;

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return UINT32_MAX; }
    result_type operator()();

    std::uint64_t state;
};

/// Random numbers keyed by (seed, purpose, member), the same with every standard library.
class RandomStream {
public:
    RandomStream(std::uint64_t seed, std::string_view purpose, std::uint64_t member = 0);

    double uniform();  ///< On [0, 1).
    double normal();
    void fillWithNormals(std::span<float> values);  ///< The same as one at a time.
    double gamma(double shape);                     ///< Of scale 1.
    double poisson(double mean);
    double binomial(double trials, double chance);
    std::vector<std::size_t> permutation(std::size_t size);

private:
    RandomBits engine_;
};

}  // namespace credence
