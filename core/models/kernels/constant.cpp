#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

Array constantValue(const Pairs& pairs, Shape /*shape*/) {
    return pairs.constant(1);
}

std::vector<Array> constantSlopes(const Pairs& /*pairs*/, Shape /*shape*/, const Array& /*k*/) {
    return {};
}

KernelExpansion constantExpansion(Shape /*shape*/, const ExpansionGoal& /*goal*/) {
    return {KernelTerm{}};
}

}  // namespace

KernelKind constantKernel() {
    return {.name = "constant",
            .label = "Constant",
            .help = "A level that is the same everywhere.",
            .shape = {},
            .value = constantValue,
            .slopes = constantSlopes,
            .python = "return np.ones_like(a - b)",
            .expansion = constantExpansion,
            .expandsExactly = true,
            .drawFrequency = [](Shape /*shape*/, RandomStream& /*stream*/) { return 0.0; }};
}

}  // namespace credence
