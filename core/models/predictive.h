#pragma once

#include "core/math/matrix.h"

namespace credence {

struct Marginals {
    Vector mean;
    Vector variance;       ///< Of f(x).
    Vector noiseVariance;  ///< Of y given f(x).

    /// Where they are not Gaussian: as bandsAt() gives them, at the level that the model was asked for.
    Matrix bands;

    /// Four columns: the low and the high edge of the central band for f, and then of that for y.
    Matrix bandsAt(double level) const;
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
    /// The marginals, with bands that hold `level` if they are not Gaussian.
    virtual Marginals summary(const Inputs& at, double /*level*/) const { return marginals(at); }
    /// If the belief is a sample: many equally likely values of f, in a row for each place. Otherwise no columns.
    virtual Matrix sample(const Inputs& at) const { return Matrix::Zero(at.rows(), 0); }
};

}  // namespace credence
