#pragma once

#include <cstdint>
#include <string>

namespace credence {

/// A sequence of flips. The first ones are on record as H and T; any beyond the record are spread evenly.
class CoinFlips {
public:
    static constexpr std::size_t longestRecord = 10'000;

    /// Mends `order` to agree with the counts: surplus flips leave from its end, and missing ones join there.
    /// Throws InputError if it holds other letters.
    CoinFlips(double heads, double tails, const std::string& order);

    const std::string& order() const { return order_; }
    double count() const { return heads_ + tails_; }
    double headsAmongFirst(double flips) const;

private:
    double heads_;
    double tails_;
    std::string order_;
};

}  // namespace credence
