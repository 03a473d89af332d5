#include "core/inference/periodogram.h"

#include <bit>

#include <unsupported/Eigen/FFT>

#include "core/math/least_squares.h"
#include "core/math/statistics.h"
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

/// The cycles over the span of the strongest peak that stands far above the frequencies about it, by the fast Fourier
/// transform of the rows in fine bins. A wandering trend has much power too, but no such peak.
std::optional<double> sharpestCycles(const Vector& position, const Vector& y) {
    constexpr std::size_t mostBins = 1U << 20U;
    constexpr std::size_t padding = 2;
    constexpr std::size_t neighbours = 64;
    constexpr double prominence = 40;  // over the median, which noise passes at one frequency in 10¹²
    const std::size_t bins = std::min(mostBins, std::bit_ceil(4 * static_cast<std::size_t>(y.size())));
    Numbers binned(padding * bins);
    for (Index row = 0; row < y.size(); ++row) {
        binned[std::lround((position[row] + 0.5) * static_cast<double>(bins))] += y[row];
    }
    std::vector<std::complex<double>> spectrum;
    Eigen::FFT<double>().fwd(spectrum, binned);
    spectrum.resize(padding * std::min<std::size_t>(y.size(), bins) / 2);
    const Numbers power = transformed(spectrum, [](std::complex<double> value) { return std::norm(value); });
    std::optional<std::size_t> best;
    for (std::size_t k = 8 * padding; k + 1 < power.size(); ++k) {
        if (power[k] < std::max(power[k - 1], power[k + 1]) || (best && power[k] < power[*best])) {
            continue;
        }
        const std::size_t reach = std::min(neighbours, k - padding);
        const Numbers around(&power[k - reach], &power[std::min(k + reach, power.size() - 1)]);
        best = power[k] > prominence * quantileOf(around, 0.5) ? k : best;
    }
    return best ? std::optional(static_cast<double>(*best) / padding) : std::nullopt;
}

}  // namespace

double dominantPeriod(const Vector& x, const Vector& y) {
    constexpr Index mostScannedRows = 600;
    constexpr Index mostRefiningRows = 20'000;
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
    if (x.size() > mostScannedRows) {
        const auto cycles = sharpestCycles(position, residual);
        const std::vector<std::size_t> rows = sampleRows(x.size(), cycles ? mostRefiningRows : mostScannedRows);
        return cycles
                   ? extent.span() / strongestCycle(position(rows), residual(rows), around(*cycles, 0.5), 0.01).cycles
                   : dominantPeriod(x(rows), y(rows));
    }
    Peak peak = strongestCycle(position, residual, {3, n / 2}, 0.125);
    // Pure noise explains about 2 ln(n)/n at its best frequency.
    if (peak.explained < 5 * std::log(n) / n) {
        residual = detrended(position, y, 0);
        peak = strongestCycle(position, residual, {0.75, 3}, 0.125);
    }
    return extent.span() / strongestCycle(position, residual, around(peak.cycles, 0.125), 0.005).cycles;
}

}  // namespace credence
