#pragma once

#include "core/math/log_density.h"
#include "core/models/written/written_pass.h"

namespace credence {

/// A Gaussian about a mode, as a map from standard normal coordinates to the model's.
struct ModeFrame {
    Vector operator()(const Vector& normals) const;
    /// The inverse of that map.
    Vector normalsAt(const Vector& coordinates) const;
    /// The same density in its coordinates, without the constant Jacobian.
    LogDensity whitened(LogDensity target) const;
    double logDeterminant() const { return scales.array().log().sum(); }

    Vector centre;
    Matrix root;    ///< Of the covariance, upper triangular. Without one, the coordinates are independent.
    Vector scales;  ///< The root's diagonal.
    double logPeak = -HUGE_VAL;
    bool converged = false;
};

/// The modes of a written model's posterior, in coordinates that suit its groups.
class WrittenModes {
public:
    /// Above so many parameters, a frame has no correlations.
    static constexpr Index mostCorrelated = 200;

    explicit WrittenModes(std::shared_ptr<const WrittenModel> written);

    /// Each call gives one with buffers of its own.
    std::shared_ptr<WrittenPass> pass() const;
    LogDensity density() const;

    std::shared_ptr<const WrittenModel> model;
    Centring centring;
    std::vector<ModeFrame> frames;  ///< The highest mode first. Modes of negligible mass are left out.
    /// Single parameters of which the observations tell only a combination.
    std::vector<std::string> inseparable;
};

/// Coordinates at which the density is positive: `count` at most, and at least one. Throws InputError, with the line
/// and the cause, for an observation or an argument that no value of the parameters makes valid.
std::vector<Vector> validStarts(const WrittenModel& model, std::size_t count);

}  // namespace credence
