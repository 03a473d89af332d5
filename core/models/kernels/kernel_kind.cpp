#include "core/models/kernels/kernel_kind.h"

namespace credence {

KernelKind rbfKernel();
KernelKind matern12Kernel();
KernelKind matern32Kernel();
KernelKind matern52Kernel();
KernelKind rationalQuadraticKernel();
KernelKind periodicKernel();
KernelKind linearKernel();
KernelKind constantKernel();

const std::vector<KernelKind>& kernelKinds() {
    static const std::vector<KernelKind> kinds{
        rbfKernel(),      matern52Kernel(), matern32Kernel(), matern12Kernel(), rationalQuadraticKernel(),
        periodicKernel(), linearKernel(),   constantKernel(),
    };
    return kinds;
}

KernelParameter lengthScaleParameter() {
    return {"length_scale", "Length-scale", "ℓ", "How far x must move before f changes much.",
            KernelParameter::Unit::Length};
}

}  // namespace credence
