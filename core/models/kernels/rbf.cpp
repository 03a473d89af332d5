#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// exp(−d²/2ℓ²)
Array rbfValue(const Pairs& pairs, Shape shape) {
    return decay(pairs.squaredDistance(shape[0]), 0.5);
}

std::vector<Array> rbfSlopes(const Pairs& pairs, Shape shape, const Array& k) {
    std::vector<Array> slopes(1);
    slopes[0] = pairs.squaredDistance(shape[0]);
    slopes[0] *= k * (1 / shape[0]);
    return slopes;
}

KernelExpansion rbfExpansion(Shape shape, const ExpansionGoal& /*goal*/) {
    return {{.rbfPrecision = 1 / (shape[0] * shape[0])}};
}

}  // namespace

KernelKind rbfKernel() {
    return {.name = "rbf",
            .label = "RBF",
            .help = "Infinitely smooth functions.",
            .shape = {lengthScaleParameter()},
            .value = rbfValue,
            .slopes = rbfSlopes,
            .python = "return np.exp(-(((a - b) / length_scale) ** 2) / 2)",
            .expansion = rbfExpansion,
            .drawFrequency = [](Shape shape, RandomStream& stream) { return stream.normal() / shape[0]; }};
}

}  // namespace credence
