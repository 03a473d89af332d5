#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// exp(−r), with r = d/ℓ
Array value(const Pairs& pairs, Shape shape) {
    return decay(pairs.squaredDistance(shape[0]).sqrt());
}

std::vector<Array> slopes(const Pairs& pairs, Shape shape, const Array& k) {
    return {k * pairs.squaredDistance(shape[0]).sqrt() / shape[0]};
}

}  // namespace

KernelKind matern12Kernel() {
    return {.name = "matern12",
            .label = "Matérn 1/2",
            .help = "Continuous but jagged, like Brownian motion.",
            .shape = {lengthScaleParameter()},
            .value = value,
            .slopes = slopes,
            .python = "return np.exp(-abs(a - b) / length_scale)"};
}

}  // namespace credence
