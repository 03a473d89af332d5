#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

Array scaledDistance(const Pairs& pairs, Shape shape) {
    return (5 * pairs.squaredDistance(shape[0])).sqrt().min(700);
}

/// (1 + r + r²/3) exp(−r), with r = √5 d/ℓ
Array value(const Pairs& pairs, Shape shape) {
    const Array r = scaledDistance(pairs, shape);
    return (1 + r + r.square() / 3) * decay(r);
}

std::vector<Array> slopes(const Pairs& pairs, Shape shape, const Array& k) {
    const Array r = scaledDistance(pairs, shape);
    return {k * r.square() * (1 + r) / (3 + 3 * r + r.square()) / shape[0]};
}

}  // namespace

KernelKind matern52Kernel() {
    return {.name = "matern52",
            .label = "Matérn 5/2",
            .help = "Fairly smooth functions with two derivatives.",
            .shape = {lengthScaleParameter()},
            .value = value,
            .slopes = slopes,
            .python = "r = np.sqrt(5) * abs(a - b) / length_scale\nreturn (1 + r + r**2 / 3) * np.exp(-r)"};
}

}  // namespace credence
