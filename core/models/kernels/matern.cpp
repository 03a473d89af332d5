#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// r = √(2ν) d/ℓ
template <int twiceNu>
Array maternDistance(const Pairs& pairs, Shape shape) {
    return (twiceNu * pairs.squaredDistance(shape[0])).sqrt().min(700);
}

/// exp(−r) times 1, 1 + r or 1 + r + r²/3
template <int twiceNu>
Array maternValue(const Pairs& pairs, Shape shape) {
    const Array r = maternDistance<twiceNu>(pairs, shape);
    if (twiceNu == 1) {
        return decay(r);
    }
    return twiceNu == 3 ? Array((1 + r) * decay(r)) : Array((1 + r + r.square() / 3) * decay(r));
}

template <int twiceNu>
std::vector<Array> maternSlopes(const Pairs& pairs, Shape shape, const Array& k) {
    const Array r = maternDistance<twiceNu>(pairs, shape);
    Array byLength;
    if (twiceNu == 1) {
        byLength = k * r / shape[0];
    } else if (twiceNu == 3) {
        byLength = k * r.square() / (1 + r) / shape[0];
    } else {
        byLength = k * r.square() * (1 + r) / (3 + 3 * r + r.square()) / shape[0];
    }
    return {std::move(byLength)};
}

template <int twiceNu>
KernelExpansion maternExpansion(Shape shape, const ExpansionGoal& /*goal*/) {
    return {{.materns = {{.order = (twiceNu + 1) / 2, .rate = std::sqrt(twiceNu) / shape[0]}}}};
}

/// Student's t with 2ν degrees of freedom, over ℓ.
template <int twiceNu>
double maternFrequency(Shape shape, RandomStream& stream) {
    double chiSquared = 0;
    for (int i = 0; i < twiceNu; ++i) {
        chiSquared += std::pow(stream.normal(), 2);
    }
    return stream.normal() * std::sqrt(twiceNu / chiSquared) / shape[0];
}

template <int twiceNu>
KernelKind maternKernel(const char* help, const char* python) {
    return {.name = fmt::format("matern{}2", twiceNu),
            .label = fmt::format("Matérn {}/2", twiceNu),
            .help = help,
            .shape = {lengthScaleParameter()},
            .value = maternValue<twiceNu>,
            .slopes = maternSlopes<twiceNu>,
            .python = python,
            .expansion = maternExpansion<twiceNu>,
            .expandsExactly = true,
            .drawFrequency = maternFrequency<twiceNu>};
}

}  // namespace

KernelKind matern12Kernel() {
    return maternKernel<1>("Continuous but jagged, like Brownian motion.", "return np.exp(-abs(a - b) / length_scale)");
}

KernelKind matern32Kernel() {
    return maternKernel<3>("Rough functions with one derivative.",
                           "r = np.sqrt(3) * abs(a - b) / length_scale\nreturn (1 + r) * np.exp(-r)");
}

KernelKind matern52Kernel() {
    return maternKernel<5>("Fairly smooth functions with two derivatives.",
                           "r = np.sqrt(5) * abs(a - b) / length_scale\nreturn (1 + r + r**2 / 3) * np.exp(-r)");
}

}  // namespace credence
