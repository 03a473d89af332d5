#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// πx/p, so that the sine and cosine of a difference need no call for each pair.
struct Phase {
    double angle;
    double sine;
    double cosine;
};

/// Σ term(θ, sin θ, cos θ) over the inputs, with θ = π(x − x′)/p.
template <typename Term>
Array sumOverPhases(const Pairs& pairs, double period, Term term) {
    const auto phaseOf = [period](double x) {
        const double angle = std::numbers::pi * x / period;
        return Phase{angle, std::sin(angle), std::cos(angle)};
    };
    return pairs.sum(
        phaseOf,
        [term](const Phase& a, const Phase& b) {
            return term(a.angle - b.angle, a.sine * b.cosine - a.cosine * b.sine,
                        a.cosine * b.cosine + a.sine * b.sine);
        },
        true);
}

/// Σ sin²(πd/p)/ℓ²
Array separation(const Pairs& pairs, Shape shape) {
    return sumOverPhases(pairs, shape[1],
                         [](double /*angle*/, double sine, double /*cosine*/) { return sine * sine; }) *
           (1 / (shape[0] * shape[0]));
}

Array periodicValue(const Pairs& pairs, Shape shape) {
    return decay(separation(pairs, shape), 2);
}

std::vector<Array> periodicSlopes(const Pairs& pairs, Shape shape, const Array& k) {
    const Array stretch = sumOverPhases(
        pairs, shape[1], [](double angle, double sine, double cosine) { return 4 * angle * sine * cosine; });
    return {k * separation(pairs, shape) * (4 / shape[0]), k * stretch / (shape[0] * shape[0] * shape[1])};
}

/// The kernel is Σ vⱼ cos(2πjd/p), where vⱼ is proportional to the Bessel function Iⱼ(1/ℓ²), doubled for j > 0. The
/// variances vⱼ sum to 1. They are empty if more than `mostHarmonics` would be needed.
Numbers harmonicVariances(double lengthScale, double resolution) {
    constexpr int mostHarmonics = 500;
    const double argument = 1 / (lengthScale * lengthScale);
    // Iⱼ falls like exp(−j²ℓ²/2) at first and faster than any power later, so this start is far into its tail.
    const double start = 2 * std::sqrt(2 * resolution * argument) + resolution;
    if (!(start < 3 * mostHarmonics)) {
        return {};
    }
    // The ratios Iⱼ/Iⱼ₋₁, by the recurrence that is stable downwards.
    Numbers variances(static_cast<std::size_t>(start) + 1, 1.0);
    double ratio = 0;
    for (std::size_t j = variances.size() - 1; j > 0; --j) {
        variances[j] = ratio = argument / (2 * static_cast<double>(j) + argument * ratio);
    }
    variances[1] *= 2;
    std::partial_sum(variances.begin(), variances.end(), variances.begin(), std::multiplies<>());
    const double total = std::accumulate(variances.begin(), variances.end(), 0.0);
    for (double dropped = 0; (dropped += variances.back()) < total * std::exp(-resolution);) {
        variances.pop_back();
    }
    return transformed(variances, [&](double variance) { return variance / total; });
}

/// The Fourier series: a constant, and a sine and a cosine for each harmonic.
KernelExpansion periodicExpansion(Shape shape, const ExpansionGoal& goal) {
    const Numbers sds =
        transformed(harmonicVariances(shape[0], goal.resolution), [](double v) { return std::sqrt(v); });
    if (sds.empty()) {
        return {};
    }
    const auto write = [sds, origin = goal.x.low, period = shape[1]](double x, double* values) {
        const double cycles = (x - origin) / period;
        const double angle = 2 * std::numbers::pi * (cycles - std::floor(cycles));
        const double firstCosine = std::cos(angle);
        const double firstSine = std::sin(angle);
        double cosine = 1;
        double sine = 0;
        values[0] = sds[0];
        for (std::size_t j = 1; j < sds.size(); ++j) {
            std::tie(cosine, sine) =
                std::pair(cosine * firstCosine - sine * firstSine, sine * firstCosine + cosine * firstSine);
            values[2 * j - 1] = sds[j] * cosine;
            values[2 * j] = sds[j] * sine;
        }
    };
    return {{.bases = {{.count = 2 * std::ssize(sds) - 1, .write = write}}}};
}

/// A harmonic, with its variance as its probability. With very many harmonics, their numbers are nearly Gaussian.
double periodicFrequency(Shape shape, RandomStream& stream) {
    Numbers shares = harmonicVariances(shape[0], ExpansionGoal{}.resolution);
    std::partial_sum(shares.begin(), shares.end(), shares.begin());
    const double harmonic =
        shares.empty() ? std::round(stream.normal() / shape[0])
                       : static_cast<double>(std::ranges::lower_bound(shares, stream.uniform()) - shares.begin());
    return (stream.uniform() < 0.5 ? -2 : 2) * std::numbers::pi * harmonic / shape[1];
}

}  // namespace

KernelKind periodicKernel() {
    return {
        .name = "periodic",
        .label = "Periodic",
        .help = "Functions that repeat exactly.",
        .shape = {{"length_scale", "Smoothness", "ℓ", "Small values allow more detail within one period.",
                   KernelParameter::Unit::Ratio},
                  {"period", "Period", "T_p", "The distance after which f repeats.", KernelParameter::Unit::Period}},
        .value = periodicValue,
        .slopes = periodicSlopes,
        .python = "return np.exp(-2 * (np.sin(np.pi * (a - b) / period) / length_scale) ** 2)",
        .expansion = periodicExpansion,
        .drawFrequency = periodicFrequency};
}

}  // namespace credence
