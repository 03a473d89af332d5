#pragma once

#include "core/base/basics.h"

namespace credence {

/// The largest magnitude of a data value or a parameter; its square still fits in a double.
inline constexpr double largestValue = 1e100;

struct Interval {
    double low = 0;
    double high = 1;

    double span() const { return high - low; }
    double centre() const { return at(0.5); }
    double at(double fraction) const { return low + fraction * span(); }
    double fractionOf(double value) const { return (value - low) / span(); }
    double clamp(double value) const { return std::clamp(value, low, high); }
    bool contains(double value) const { return value >= low && value <= high; }
    Interval padded(double fraction) const { return {at(-fraction), at(1 + fraction)}; }
    Interval united(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const Interval&) const = default;

    /// Whether an axis can show it: finite, and wide enough for doubles to tell its pixels apart.
    bool drawable() const;
    /// Itself if drawable, or else a drawable interval about the same centre.
    Interval widenedIfFlat() const;
    /// Grown to round ends, so that an axis stays put under small changes.
    Interval rounded() const;
};

inline Interval around(double centre, double radius) {
    return {centre - radius, centre + radius};
}

/// From the least to the greatest finite value; [0, 0] if there is none.
Interval extentOf(std::span<const double> values);

std::vector<double> evenGrid(Interval range, int count);

/// The least of 1, 2 and 5 times a power of ten that reaches `size`.
double roundStep(double size);

double roundToDigits(double value, int digits);

}  // namespace credence
