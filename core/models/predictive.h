#pragma once

#include "core/math/matrix.h"

namespace credence {

struct Marginals {
    Vector mean;
    Vector variance;       ///< Of f(x).
    Vector noiseVariance;  ///< Of y given f(x).

    Vector epistemicSd() const { return variance.cwiseSqrt(); }
    Vector totalSd() const { return (variance + noiseVariance).cwiseSqrt(); }

    /// Of each target, under a Gaussian of the total spread.
    Vector logDensities(const Vector& y) const;
};

/// The base normals behind sampled functions. They depend on nothing but these fields, so draws morph with a slider.
struct DrawSource {
    std::uint64_t seed = 0;
    Index count = 0;
    double phase = 0;  ///< z = a cos(phase) + b sin(phase) is standard normal at every phase, so draws can drift.

    /// A column for each draw. More rows or more draws leave the earlier ones as they were.
    Matrix normals(Index rows) const;
};

/// What every regression model offers, in the data's units.
class Predictive {
public:
    virtual ~Predictive() = default;
    /// The mean alone, which can be far cheaper than the marginals.
    virtual Vector mean(const Inputs& at) const = 0;
    virtual Marginals marginals(const Inputs& at) const = 0;
    /// Whole functions: a row for each place and a column for each draw.
    virtual Matrix draws(const Inputs& at, const DrawSource& source) const = 0;
};

}  // namespace credence
