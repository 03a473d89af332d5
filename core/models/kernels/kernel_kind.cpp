#include "core/models/kernels/kernel_kind.h"

#include "core/math/dense_loops.h"

namespace credence {

KernelKind rbfKernel();
KernelKind matern12Kernel();
KernelKind matern32Kernel();
KernelKind matern52Kernel();
KernelKind rationalQuadraticKernel();
KernelKind periodicKernel();
KernelKind cosineKernel();
KernelKind linearKernel();
KernelKind constantKernel();

const std::vector<KernelKind>& kernelKinds() {
    static const std::vector<KernelKind> kinds{
        rbfKernel(),
        matern52Kernel(),
        matern32Kernel(),
        matern12Kernel(),
        rationalQuadraticKernel(),
        periodicKernel(),
        linearKernel(),
        constantKernel(),
        cosineKernel(),
        {.name = "custom", .label = "Typed", .help = "The kernel that you type in kernel_formula."},
    };
    return kinds;
}

Array Pairs::squaredDistance(double lengthScale) const {
    if (diagonal_ || a_.cols() == 0) {
        return constant(0);
    }
    Array total(a_.rows(), b_.rows());
    for (Index j = 0; j < total.cols(); ++j) {
        const auto along = [&](Index input) {
            return ((a_.col(input).array() - b_(j, input)) * (1 / lengthScale)).square();
        };
        total.col(j) = along(0).min(1e300);
        for (Index input = 1; input < a_.cols(); ++input) {
            total.col(j) = (total.col(j) + along(input)).min(1e300);
        }
    }
    return total;
}

Array Pairs::products(const Vector& u, const Vector& v) const {
    return diagonal_ ? Array(u.cwiseProduct(v)) : Array(u.lazyProduct(v.transpose()));
}

Array decay(Array x, double rate) {
    denseLoops().decay(x.data(), x.size(), rate);
    return x;
}

KernelParameter lengthScaleParameter() {
    return {"length_scale", "Length-scale", "ℓ", "How far x must move before f changes much.",
            KernelParameter::Unit::Length};
}

}  // namespace credence
