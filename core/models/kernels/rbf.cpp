#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// exp(−d²/2ℓ²)
Array rbfValue(const Pairs& pairs, Shape shape) {
    return decay(0.5 * pairs.squaredDistance(shape[0]));
}

std::vector<Array> rbfSlopes(const Pairs& pairs, Shape shape, const Array& k) {
    return {k * pairs.squaredDistance(shape[0]) / shape[0]};
}

}  // namespace

KernelKind rbfKernel() {
    return {.name = "rbf",
            .label = "RBF",
            .help = "Infinitely smooth functions.",
            .shape = {lengthScaleParameter()},
            .value = rbfValue,
            .slopes = rbfSlopes,
            .python = "return np.exp(-(((a - b) / length_scale) ** 2) / 2)"};
}

}  // namespace credence
