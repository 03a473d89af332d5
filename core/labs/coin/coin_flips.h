#pragma once

#include "core/kit/kit.h"

namespace credence::labs::coin {

/// A sequence of flips. The first ones are on record as H and T; any beyond the record are spread evenly.
class CoinFlips {
public:
    static constexpr std::size_t longestRecord = 10'000;

    /// Mends `order` to agree with the counts: surplus flips leave from its end, and missing ones join there.
    /// Throws InputError if it holds other letters.
    CoinFlips(double heads, double tails, const std::string& order) : heads_(heads), tails_(tails) {
        for (const char letter : asciiLower(order)) {
            if (letter != 'h' && letter != 't') {
                throw InputError("order must hold only H and T, not " + inQuotes(order) + ".");
            }
            double& left = letter == 'h' ? heads : tails;
            if (left > 0 && order_.size() < longestRecord) {
                --left;
                order_ += letter == 'h' ? 'H' : 'T';
            }
        }
        const double missing = heads + tails;
        if (static_cast<double>(order_.size()) + missing > longestRecord) {
            return;
        }
        for (int i = 0; i < missing; ++i) {
            order_ += std::round((i + 1) * heads / missing) > std::round(i * heads / missing) ? 'H' : 'T';
        }
    }

    const std::string& order() const { return order_; }
    double count() const { return heads_ + tails_; }

    double headsAmongFirst(double flips) const {
        const auto recorded = std::min(flips, static_cast<double>(order_.size()));
        const auto heads = static_cast<double>(
            std::count(order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(recorded), 'H'));
        return flips == recorded ? heads
                                 : heads + std::round((heads_ - heads) * ((flips - recorded) / (count() - recorded)));
    }

private:
    double heads_;
    double tails_;
    std::string order_;
};

}  // namespace credence::labs::coin
