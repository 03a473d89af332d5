#include "core/labs/coin_flips.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {

CoinFlips::CoinFlips(double heads, double tails, const std::string& order) : heads_(heads), tails_(tails) {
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

double CoinFlips::headsAmongFirst(double flips) const {
    const auto recorded = std::min(flips, static_cast<double>(order_.size()));
    const auto heads =
        static_cast<double>(std::count(order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(recorded), 'H'));
    return flips == recorded ? heads
                             : heads + std::round((heads_ - heads) * ((flips - recorded) / (count() - recorded)));
}

}  // namespace credence
