#include "core/inference/dispersion.h"

#include "core/inference/units.h"
#include "core/math/scores.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

using RowPairs = std::vector<std::pair<Index, Index>>;

constexpr Index mostNeighbourPairs = 500;

RowPairs neighboursAlongInput(const Vector& x) {
    const std::vector<std::size_t> order = ascendingOrder(toNumbers(x));
    const Index count = std::min(x.size() - 1, mostNeighbourPairs);
    RowPairs pairs;
    for (Index pair = 0; pair < count; ++pair) {
        const auto rank = static_cast<std::size_t>(std::int64_t{pair} * (x.size() - 1) / count);
        pairs.emplace_back(order[rank], order[rank + 1]);
    }
    return pairs;
}

RowPairs nearestNeighbours(const Inputs& inputs) {
    constexpr std::size_t mostCandidates = 2000;
    const std::vector<std::size_t> candidates = sampleRows(inputs.rows(), mostCandidates);
    const Inputs some = inputs(candidates, everything);
    const Inputs x = Units::ofInputs(some).standardised(some);
    RowPairs pairs;
    for (const std::size_t row : sampleRows(candidates.size(), mostNeighbourPairs)) {
        Vector distances = (x.rowwise() - x.row(static_cast<Index>(row))).rowwise().squaredNorm();
        distances[static_cast<Index>(row)] = HUGE_VAL;
        Index nearest = 0;
        distances.minCoeff(&nearest);
        pairs.emplace_back(candidates[row], candidates[nearest]);
    }
    return pairs;
}

/// Of two targets that share their f, with f integrated out by Laplace's method (Cox and Reid, 1987).
double pairLogLikelihood(const Family& family, double first, double second, double dispersion) {
    if (first + second == 0) {
        return 0;  // two counts of 0 say nothing about the dispersion
    }
    const double f = std::log((first + second) / 2);
    return family.at(first, f, dispersion).value + family.constant(first, dispersion) +
           family.at(second, f, dispersion).value + family.constant(second, dispersion) -
           0.5 * std::log(family.information(f, dispersion));
}

}  // namespace

double dispersionAmongNeighbours(const Family& family, const Inputs& x, const Vector& y) {
    const Normal logPrior{std::log(0.5), 1.2};
    RowPairs pairs;
    if (y.size() > 1) {
        pairs = x.cols() == 1 ? neighboursAlongInput(x) : nearestNeighbours(x);
    }
    // Where a row is in two pairs, each counts for less than an independent one.
    const double pairWeight =
        pairs.empty() ? 1 : std::min(1.0, 0.67 * static_cast<double>(y.size()) / static_cast<double>(pairs.size()));
    const Vector logDispersions = Vector::LinSpaced(120, std::log(0.001), std::log(5));
    const Vector logPosterior = logDispersions.unaryExpr([&](double logDispersion) {
        double total = logPrior.logDensity(logDispersion);
        for (const auto& [first, second] : pairs) {
            total += pairWeight * pairLogLikelihood(family, y[first], y[second], std::exp(logDispersion));
        }
        return total;
    });
    // The root mean square exceeds the mode when the rows are few, as a band that allows for that must.
    const Vector weights = (logPosterior.array() - logPosterior.maxCoeff()).exp();
    const double rootMeanSquare = std::sqrt(weights.dot(Vector((2 * logDispersions).array().exp())) / weights.sum());
    return std::isfinite(rootMeanSquare) ? rootMeanSquare : std::exp(logPrior.mean);
}

}  // namespace credence
