#include "core/math/band_check.h"

#include "core/math/distributions.h"
#include "core/math/scores.h"

namespace credence {
namespace {

constexpr double falseAlarmRate = 0.001;
constexpr double promisedShare = 0.95;
/// With many rows even a small shortfall is significant, but it would not mislead anyone.
constexpr double tolerableShare = 0.9;
constexpr double tolerableShareInPart = 0.85;
constexpr double tolerableCorrelation = 0.3;

/// The share of the rows inside the 95% band, if that is below `tolerable` and chance explains it less often than
/// `rate`.
std::optional<double> lowCoverage(const Vector& residuals, double tolerable, double rate) {
    const auto rows = static_cast<double>(residuals.size());
    const auto outside = static_cast<double>((residuals.array().abs() > centralZ(promisedShare)).count());
    if (outside <= (1 - tolerable) * rows) {
        return std::nullopt;
    }
    // The binomial probability of at least so many rows outside.
    const double chance = Beta{outside, rows - outside + 1}.cdf(1 - promisedShare);
    return chance < rate ? std::optional(1 - outside / rows) : std::nullopt;
}

/// Whether the residuals are at most half as large as they should be, beyond chance.
bool isFarTooWide(const Vector& residuals) {
    constexpr double fewestRows = 4;  // fewer can lie on a simple curve by design
    const auto rows = static_cast<double>(residuals.size());
    const double meanSquare = residuals.squaredNorm() / rows;
    // Chernoff's bound on the lower tail of the chi-squared distribution.
    const double logChance = 0.5 * rows * (std::log(meanSquare) + 1 - meanSquare);
    return rows >= fewestRows && meanSquare < 0.25 && logChance < std::log(falseAlarmRate);
}

/// Whether neighbouring residuals are alike, beyond chance. Those of a right model are not.
/// Rows at the same x are not compared, since a table may have sorted them by their targets.
bool followsPattern(const Vector& ordered, const Vector& x) {
    const Index last = ordered.size() - 1;
    const Eigen::ArrayXd bounded = ordered.cwiseMax(-3).cwiseMin(3);
    const Eigen::ArrayXd apart = (x.head(last).array() < x.tail(last).array()).cast<double>();
    const double pairs = apart.sum();
    const double correlation =
        (apart * bounded.head(last) * bounded.tail(last)).sum() / pairs / bounded.square().mean();
    return correlation > tolerableCorrelation && correlation * std::sqrt(pairs) > centralZ(1 - falseAlarmRate);
}

std::optional<std::string> contradictionInPart(const Vector& ordered) {
    constexpr std::array names{"first", "second", "third", "last"};
    const auto parts = std::ssize(names);
    std::optional<std::string> tooWide;
    for (Index part = 0; part < parts; ++part) {
        const Index first = ordered.size() * part / parts;
        const Index count = ordered.size() * (part + 1) / parts - first;
        if (const auto share = lowCoverage(ordered.segment(first, count), tolerableShareInPart, falseAlarmRate / 4)) {
            return fmt::format("The 95% band for y holds only {:.0f}% of left-out rows in the {} quarter of the data.",
                               100 * *share, names.at(part));
        }
        if (isFarTooWide(ordered.segment(first, count))) {
            tooWide =
                fmt::format("The band for y is more than twice as wide as the errors in the {} quarter of the data.",
                            names.at(part));
        }
    }
    return tooWide;
}

}  // namespace

std::optional<std::string> bandContradiction(const Vector& standardisedResiduals) {
    if (standardisedResiduals.size() == 0 || standardisedResiduals.hasNaN()) {
        return std::nullopt;
    }
    if (const auto share = lowCoverage(standardisedResiduals, tolerableShare, falseAlarmRate)) {
        return fmt::format("The 95% band for y is too narrow: it holds only {:.0f}% of left-out rows.", 100 * *share);
    }
    if (isFarTooWide(standardisedResiduals)) {
        return "The band for y is more than twice as wide as the errors on left-out rows.";
    }
    return std::nullopt;
}

std::optional<std::string> bandContradiction(const Vector& standardisedResiduals, const Vector& x) {
    if (auto overall = bandContradiction(standardisedResiduals); overall || x.size() < 2) {
        return overall;
    }
    const std::vector<std::size_t> order = ascendingOrder(toNumbers(x));
    const Vector ordered = standardisedResiduals(order);
    if (followsPattern(ordered, x(order))) {
        return "The curve misses a pattern: neighbouring rows lie on the same side of it.";
    }
    return contradictionInPart(ordered);
}

}  // namespace credence
