#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// (x − c)(x′ − c)
Array linearValue(const Pairs& pairs, Shape shape) {
    return pairs.sum([&](double x, double other) { return (x - shape[0]) * (other - shape[0]); });
}

std::vector<Array> linearSlopes(const Pairs& pairs, Shape shape, const Array& /*k*/) {
    return {pairs.sum([&](double x, double other) { return (shape[0] - x) + (shape[0] - other); })};
}

KernelExpansion linearExpansion(Shape shape, const ExpansionGoal& /*goal*/) {
    return {{.bases = {{.write = [offset = shape[0]](double x, double* values) { values[0] = x - offset; }}}}};
}

}  // namespace

KernelKind linearKernel() {
    return {.name = "linear",
            .label = "Linear",
            .help = "Straight lines through one point.",
            .shape = {{"offset", "Offset", "x_0", "The x at which every line crosses the prior mean.",
                       KernelParameter::Unit::Position}},
            .value = linearValue,
            .slopes = linearSlopes,
            .python = "return (a - offset) * (b - offset)",
            .expansion = linearExpansion,
            .expandsExactly = true};
}

}  // namespace credence
