#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

Array scaledDistance(const Pairs& pairs, Shape shape) {
    return (3 * pairs.squaredDistance(shape[0])).sqrt().min(700);
}

/// (1 + r) exp(−r), with r = √3 d/ℓ
Array value(const Pairs& pairs, Shape shape) {
    const Array r = scaledDistance(pairs, shape);
    return (1 + r) * decay(r);
}

std::vector<Array> slopes(const Pairs& pairs, Shape shape, const Array& k) {
    const Array r = scaledDistance(pairs, shape);
    return {k * r.square() / (1 + r) / shape[0]};
}

}  // namespace

KernelKind matern32Kernel() {
    return {.name = "matern32",
            .label = "Matérn 3/2",
            .help = "Rough functions with one derivative.",
            .shape = {lengthScaleParameter()},
            .value = value,
            .slopes = slopes,
            .python = "r = np.sqrt(3) * abs(a - b) / length_scale\nreturn (1 + r) * np.exp(-r)"};
}

}  // namespace credence
