#include "core/math/shifted_gaussian.h"

#include <Eigen/Eigenvalues>

#include "core/math/distributions.h"

namespace credence {

ShiftedGaussian::ShiftedGaussian(const Matrix& covariance, const Vector& observed) {
    if (observed.size() == 0) {
        return;
    }
    const Eigen::Tridiagonalization<Matrix> reduced(covariance);
    diagonal_ = reduced.diagonal();
    subDiagonal_ = reduced.subDiagonal();
    rotated_ = reduced.matrixQ().transpose() * observed;
}

double ShiftedGaussian::logDensity(double a, double b) const {
    // An L D Lᵀ sweep: each rotated value given the ones before it.
    double total = 0;
    double variance = 1;
    double residual = 0;
    for (Index i = 0; i < rotated_.size(); ++i) {
        const double coupling = i == 0 ? 0 : a * subDiagonal_[i - 1];
        const double gain = coupling / variance;
        residual = rotated_[i] - gain * residual;
        variance = a * diagonal_[i] + b - gain * coupling;
        if (!(variance > 0)) {
            return -HUGE_VAL;
        }
        total += Normal{0, std::sqrt(variance)}.logDensity(residual);
    }
    return total;
}

}  // namespace credence
