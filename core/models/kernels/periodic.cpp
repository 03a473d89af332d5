#include <numbers>

#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// Σ sin²(πd/p)/ℓ² over the inputs.
Array separation(const Pairs& pairs, Shape shape) {
    return pairs.sum([&](double x, double other) {
        const double sine = std::sin(std::numbers::pi * (x - other) / shape[1]) / shape[0];
        return sine * sine;
    });
}

Array value(const Pairs& pairs, Shape shape) {
    return (-2 * separation(pairs, shape)).exp();
}

std::vector<Array> slopes(const Pairs& pairs, Shape shape, const Array& k) {
    const Array stretch = pairs.sum([&](double x, double other) {
        const double angle = 2 * std::numbers::pi * (x - other) / shape[1];
        return angle * std::sin(angle);
    });
    return {k * separation(pairs, shape) * (4 / shape[0]), k * stretch / (shape[0] * shape[0] * shape[1])};
}

}  // namespace

KernelKind periodicKernel() {
    return {.name = "periodic",
            .label = "Periodic",
            .help = "Functions that repeat exactly.",
            .shape = {{"length_scale", "Smoothness", "ℓ", "Small values allow more detail within one period.",
                       KernelParameter::Unit::Ratio},
                      {"period", "Period", "p", "The distance after which f repeats.", KernelParameter::Unit::Period}},
            .value = value,
            .slopes = slopes};
}

}  // namespace credence
