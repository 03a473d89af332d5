#pragma once

#include "core/base/interval.h"
#include "core/base/random.h"
#include "core/math/matrix.h"

namespace credence {

/// An unnormalised density on the real line, tabulated over the range that holds its mass.
class LineDensity {
public:
    using LogValues = std::function<Vector(const Vector& places)>;
    static constexpr double farthest = 1e4;

    /// It searches outwards from about 0, and then closes in on the mass. A value that is not finite counts as a
    /// density of 0.
    explicit LineDensity(const LogValues& logValues);

    /// Whether the density has not become negligible within ±`farthest`.
    bool isUnbounded() const { return isUnbounded_; }
    const Vector& places() const { return places_; }
    /// The share of the mass at each place.
    const Vector& shares() const { return shares_; }
    double logIntegral() const { return logIntegral_; }
    /// How much that changes, relatively, if every second place is left out.
    double integralError() const;
    /// Normalised, and linear between the places.
    double density(double place) const;
    Index drawIndex(RandomStream& stream) const;
    double spacing() const { return places_[1] - places_[0]; }

private:
    Vector places_;
    Vector shares_;
    double logIntegral_ = 0;
    bool isUnbounded_ = false;
};

}  // namespace credence
