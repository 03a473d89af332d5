#pragma once

#include "core/models/conditioning.h"
#include "core/models/predictive.h"
#include "core/models/state_space/state_space.h"

namespace credence {

/// Observations y = mean + f(x) + noise, with x in ascending order. It refers to its vectors.
struct Series {
    std::span<const double> x;
    std::span<const double> y;
    std::span<const double> errors;  ///< Empty, or each row's known standard deviation, which adds to the noise.
    double mean = 0;
    double noiseVariance = 1;

    Index size() const { return std::ssize(x); }
    double noiseOf(Index row) const {
        return errors.empty() ? noiseVariance : noiseVariance + errors[row] * errors[row];
    }
};

/// By one pass of the Kalman filter. Throws NumericalError if rounding or overflow breaks it.
GpEvidence kalmanEvidence(const StateSpace& space, const Series& series);

/// The posterior of f, by the Kalman filter and then de Jong's (1989) smoother, which needs no matrix inverse. Both
/// keep their state only at the ends of short segments of rows, and a prediction repeats them over its own segment.
/// Immutable, so threads may share it.
class KalmanSmoother {
public:
    /// The series must have rows, and outlive it. Throws as kalmanEvidence() does.
    static std::unique_ptr<const KalmanSmoother> of(const StateSpace& space, const Series& series);
    virtual ~KalmanSmoother() = default;

    /// Of f, or of one summand of the kernel, at places in any order. It leaves out the prior mean and the noise.
    virtual Marginals marginals(const Vector& at, std::optional<std::size_t> summand) const = 0;
    virtual Matrix covariance(const Vector& at) const = 0;

    GpEvidence evidence;
    Vector weights;     ///< C⁻¹ y, where C is the covariance of the targets.
    Vector precisions;  ///< The diagonal of C⁻¹.
};

}  // namespace credence
