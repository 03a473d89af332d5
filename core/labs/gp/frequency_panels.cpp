// A kernel in terms of frequencies: its spectrum, and random Fourier features.

#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

constexpr double twoPi = 2 * std::numbers::pi;

/// The covariance of f at two places that lie each distance apart, about `centre`.
Numbers covariancesAt(const Kernel& kernel, double centre, const Numbers& distances) {
    return transformed(distances, [&](double distance) {
        return kernel(Inputs::Constant(1, 1, centre - distance / 2), Inputs::Constant(1, 1, centre + distance / 2))(0,
                                                                                                                    0);
    });
}

/// The spectral density as data of this extent show it, which is the mean of their periodogram:
///     S(f) = 2 ∫ k(d) (1 − d/T) cos(2π f d) dd, for d from 0 to the span T.
/// The window keeps it finite where the kernel has all its power at one frequency.
Numbers spectralDensity(const Kernel& kernel, Interval extent, const Numbers& frequencies) {
    constexpr int lags = 2049;
    const Numbers distances = evenGrid({0, extent.span()}, lags);
    const Eigen::ArrayXd d = toVector(distances);
    Eigen::ArrayXd terms =
        toVector(covariancesAt(kernel, extent.centre(), distances)).array() * (1 - d / extent.span());
    terms[0] /= 2;  // the trapezoid rule
    return transformed(frequencies, [&](double f) { return 2 * d[1] * (terms * (twoPi * f * d).cos()).sum(); });
}

/// |Σ y exp(−2πi f x)|² T/n², which has the units of a spectral density.
Numbers periodogramOf(const GpProblem& rows, Interval extent, const Numbers& frequencies) {
    const Eigen::ArrayXd x = rows.x.col(0).array() - extent.centre();
    return transformed(frequencies, [&](double f) {
        const double power = square((rows.y.array() * (twoPi * f * x).cos()).sum()) +
                             square((rows.y.array() * (twoPi * f * x).sin()).sum());
        return power * extent.span() / square(static_cast<double>(x.size()));
    });
}

}  // namespace

Panel spectrumPanel(const Scene& scene, const GpPrior& prior) {
    constexpr Index mostRows = 1000;
    constexpr double shownDecades = 7;
    GpProblem rows = gpRowsOf(scene).sampled(mostRows);
    rows.y -= prior.meanAt(rows.x);
    const auto count = static_cast<double>(rows.y.size());
    const bool hasPeriodogram = count >= 4 && !hasLink(scene) && extentOf(toNumbers(rows.x)).drawable();
    const Interval extent = hasPeriodogram ? extentOf(toNumbers(rows.x)) : frameOf(scene).x;
    // Evenly spaced rows show up to half as many cycles as there are rows.
    const double cycles = std::clamp(count / 2, 10.0, 100.0);
    const Numbers frequencies = evenGrid({0, cycles / extent.span()}, 201);

    const Numbers density = spectralDensity(prior.kernel, extent, frequencies);
    const Numbers periodogram = hasPeriodogram ? periodogramOf(rows, extent, frequencies) : Numbers{};
    const double top = 3 * std::max(std::ranges::max(concatenated(density, periodogram)), 1e-200);
    const Interval power{top * std::pow(10, -shownDecades), top};
    const auto curve = [&](const Numbers& values, double added, Stroke stroke) {
        return Curve{frequencies,
                     transformed(values, [&](double value) { return std::max(value + added, power.low / 10); }),
                     stroke};
    };
    Panel panel =
        panels::spectrum.framed(scene, {.x = {"Cycles per unit of x", {0, frequencies.back()}},
                                        .y = {.label = "Spectral density", .range = power, .logarithmic = true}});
    if (RandomStream unused(0, "stationary"); !prior.kernel.drawFrequency(unused)) {
        panel.readout = "about the middle of the data";
    }
    if (hasPeriodogram) {
        const double noiseDensity = square(prior.noiseSd) * extent.span() / count;
        panel.add({"periodogram", "Periodogram", Role::Unseen, curve(periodogram, 0, Stroke::Thin)});
        panel.add({"with_noise", "Kernel and noise", Role::Noise, curve(density, noiseDensity, Stroke::Dashed)});
    }
    panel.add({"kernel", "Kernel", Role::Prior, curve(density, 0, Stroke::Bold)});
    return panel;
}

// By Bochner's theorem k(d) = k(0) E[cos(ω d)], where ω has the kernel's spectral density (Rahimi and Recht, 2007).
Panel featuresPanel(const Scene& scene, const Kernel& kernel) {
    const Interval x = frameOf(scene).x;
    const Numbers distances = evenGrid(around(0, x.span() / 2), 241);
    const Numbers exact = covariancesAt(kernel, x.centre(), distances);
    const double variance = exact[exact.size() / 2];
    const int count = scene[own::features];
    Eigen::ArrayXd approximation = Eigen::ArrayXd::Zero(std::ssize(distances));
    for (int feature = 0; feature < count; ++feature) {
        RandomStream stream(scene[param::seed], "fourier features", feature);
        const std::optional<double> frequency = kernel.drawFrequency(stream);
        if (!frequency) {
            return notePanel(panels::features, "For built-in stationary kernels");
        }
        approximation += variance / count * (*frequency * toVector(distances).array()).cos();
    }
    const double error = std::sqrt((approximation - toVector(exact).array()).square().mean()) / variance;
    Panel panel = panels::features.framed(scene, {.readout = fmt::format("error {:.0f}% of k(0)", 100 * error),
                                                  .x = {"x − x′", extentOf(distances)},
                                                  .y = {"k(x, x′)", Interval{-variance, 1.3 * variance}.rounded()}});
    panel.add({"kernel", "Kernel", Role::Prior, Curve{distances, exact}});
    panel.add({"features", counted(count, "feature"), Role::Approximation,
               Curve{distances, toNumbers(approximation), Stroke::Thin}});
    return panel;
}

}  // namespace credence::labs::gp
