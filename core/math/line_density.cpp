#include "core/math/line_density.h"

namespace credence {
namespace {

constexpr double zeroLogDensity = -1e300;

Vector finiteLogValues(const LineDensity::LogValues& logValues, const Vector& places) {
    return logValues(places).unaryExpr([](double value) { return std::isfinite(value) ? value : zeroLogDensity; });
}

/// The first and the last place at which the density is not negligible.
std::pair<Index, Index> placesWithMass(const Vector& logValues) {
    constexpr double negligibleNats = 18;
    const auto matters = [least = logValues.maxCoeff() - negligibleNats](double value) { return value >= least; };
    const auto backwards = logValues.reverse();
    return {std::ranges::find_if(logValues, matters) - logValues.begin(),
            logValues.size() - 1 - (std::ranges::find_if(backwards, matters) - backwards.begin())};
}

}  // namespace

LineDensity::LineDensity(const LogValues& logValues) {
    constexpr int searchPlaces = 49;
    constexpr int tablePlaces = 241;
    constexpr int mostRounds = 24;
    Interval range{-8, 8};
    for (int round = 0; round < mostRounds && !isUnbounded_; ++round) {
        const Vector places = toVector(evenGrid(range, searchPlaces));
        const auto [first, last] = placesWithMass(finiteLogValues(logValues, places));
        const bool isCutBelow = first == 0;
        const bool isCutAbove = last == searchPlaces - 1;
        if (isCutBelow || isCutAbove) {
            range = {range.at(isCutBelow ? -1 : 0), range.at(isCutAbove ? 2 : 1)};
            isUnbounded_ = std::max(-range.low, range.high) > farthest;
            continue;
        }
        range = {places[first - 1], places[last + 1]};
        if (last - first > searchPlaces / 3) {
            break;
        }
    }
    places_ = toVector(evenGrid(range, tablePlaces));
    const Vector values = finiteLogValues(logValues, places_);
    const double peak = values.maxCoeff();
    shares_ = values.unaryExpr([peak](double value) { return std::exp(value - peak); });
    logIntegral_ = peak + std::log(shares_.sum() * spacing());
    shares_ /= shares_.sum();
}

double LineDensity::integralError() const {
    return std::abs(2 * shares_(Eigen::seq(0, shares_.size() - 1, 2)).sum() - 1);
}

double LineDensity::density(double place) const {
    const double position = (place - places_[0]) / spacing();
    if (std::isnan(position) || position < 0 || position >= static_cast<double>(places_.size() - 1)) {
        return 0;
    }
    const auto before = static_cast<Index>(position);
    return std::lerp(shares_[before], shares_[before + 1], position - std::floor(position)) / spacing();
}

Index LineDensity::drawIndex(RandomStream& stream) const {
    double rest = stream.uniform();
    Index index = 0;
    for (; index + 1 < shares_.size() && rest >= shares_[index]; ++index) {
        rest -= shares_[index];
    }
    return index;
}

}  // namespace credence
