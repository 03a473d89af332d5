#pragma once

#include "core/inference/multilevel/multilevel_density.h"
#include "core/math/log_density.h"

namespace credence {

/// Laplace's approximation of the global parameters, with the effects integrated out. It gives coordinates in which
/// the whole posterior is near a standard normal: the globals are centre + root · z, and the rest are the density's.
struct MultilevelMode {
    /// Throws NumericalError if the density overflows.
    explicit MultilevelMode(const MultilevelModel& model);

    /// In those coordinates. Each function has its own copy of `form`.
    LogDensity whitened(const MultilevelDensity& form) const;
    std::function<Vector(const Vector&)> parametersOf(const MultilevelDensity& form) const;
    double logDeterminant() const { return root.diagonal().array().abs().log().sum(); }

    MultilevelDensity density;  ///< It follows the rows.
    Vector centre;
    Matrix root;  ///< Upper triangular.
    bool converged = false;

private:
    void startByLeastSquares();
    /// Climbs, and takes the curvature there. Returns how far it went, in standard deviations.
    double climb(double determined);
};

}  // namespace credence
