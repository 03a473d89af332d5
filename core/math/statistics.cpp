#include "core/math/statistics.h"

#include "core/base/random.h"
#include "core/math/distributions.h"

namespace credence {

double meanOf(std::span<const double> values) {
    if (values.empty()) {
        return 0;
    }
    double offsets = 0;
    for (const double value : values) {
        offsets += value - values.front();
    }
    return values.front() + offsets / static_cast<double>(values.size());
}

double sdOf(std::span<const double> values) {
    const double mean = meanOf(values);
    double squares = 0;
    for (const double value : values) {
        squares += square(value - mean);
    }
    return values.empty() ? 0 : std::sqrt(squares / static_cast<double>(values.size()));
}

double quantileOf(std::vector<double> values, double share) {
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::ranges::nth_element(values, below);
    const double above =
        below + 1 == values.end() || rank == std::floor(rank) ? *below : *std::min_element(below + 1, values.end());
    return *below == above ? above : std::lerp(*below, above, rank - std::floor(rank));
}

Scaling standardScaling(std::span<const double> values) {
    const double sd = sdOf(values);
    return {.shift = meanOf(values), .scale = sd > 0 ? sd : 1};
}

std::vector<std::size_t> spreadRows(std::span<const double> values, std::size_t count) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return values[row]; });
    if (order.size() <= count) {
        return order;
    }
    std::vector<std::size_t> rows(count);
    for (std::size_t i = 0; i < count; ++i) {
        rows[i] = order[(2 * i + 1) * order.size() / (2 * count)];
    }
    return rows;
}

std::vector<std::size_t> sampleRows(std::size_t size, std::size_t count) {
    std::vector<std::size_t> rows = RandomStream(0, "sample").permutation(size);
    rows.resize(std::min(size, count));
    std::ranges::sort(rows);
    return rows;
}

}  // namespace credence
