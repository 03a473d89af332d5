#include "core/inference/periodogram.h"

#include "core/math/least_squares.h"
#include "core/models/basis.h"

namespace credence {
namespace {

struct Peak {
    double cycles = 1;     // over the span
    double explained = 0;  // share of the variance
};

Vector detrended(const Vector& position, const Vector& y, Index degree) {
    const Matrix powers = Basis{.size = degree + 1}(position);
    return y - powers * leastSquares(powers, y).solution;
}

/// Schuster's periodogram over `position` in [−½, ½], on an even grid of frequencies.
Peak strongestCycle(const Vector& position, const Vector& y, Interval cycles, double step) {
    const Eigen::ArrayXd angle = 2 * std::numbers::pi * position.array();
    const Eigen::ArrayXd stepCosine = (step * angle).cos();
    const Eigen::ArrayXd stepSine = (step * angle).sin();
    Eigen::ArrayXd real = y.array() * (cycles.low * angle).cos();
    Eigen::ArrayXd imaginary = y.array() * (cycles.low * angle).sin();
    const double total = 0.5 * static_cast<double>(y.size()) * y.squaredNorm();
    Peak best;
    for (int i = 0; i * step <= cycles.span(); ++i) {
        const double explained = (real.sum() * real.sum() + imaginary.sum() * imaginary.sum()) / total;
        if (explained > best.explained) {
            best = {cycles.low + i * step, explained};
        }
        const Eigen::ArrayXd turned = real * stepCosine - imaginary * stepSine;
        imaginary = real * stepSine + imaginary * stepCosine;
        real = turned;
    }
    return best;
}

}  // namespace

double dominantPeriod(const Vector& x, const Vector& y) {
    const Interval extent = extentOf(toNumbers(x));
    if (!extent.drawable()) {
        return 1;
    }
    if (x.size() < 6) {
        return extent.span();
    }
    const Vector position = (x.array() - extent.centre()) / extent.span();
    const auto n = static_cast<double>(x.size());
    Vector residual = detrended(position, y, 3);
    Peak peak = strongestCycle(position, residual, {3, n / 2}, 0.125);
    // Pure noise explains about 2 ln(n)/n at its best frequency.
    if (peak.explained < 5 * std::log(n) / n) {
        residual = detrended(position, y, 0);
        peak = strongestCycle(position, residual, {0.75, 3}, 0.125);
    }
    return extent.span() / strongestCycle(position, residual, around(peak.cycles, 0.125), 0.005).cycles;
}

}  // namespace credence
