#pragma once

#include "core/math/typed_function.h"
#include "core/models/kernels/kernel_kind.h"

namespace credence {

inline constexpr auto defaultKernelFormula = "exp(-abs(x1 - x2))";

/// The typed functions of a GP's prior: the formula of its `custom` terms, and its mean. They share their parameters,
/// and act on the first input. Each function takes a value for each of `parameters`.
class TypedParts {
public:
    /// Throws InputError, whose setting is kernel_formula or mean_function.
    TypedParts(const std::optional<std::string>& kernelFormula, const std::optional<std::string>& meanFormula);

    /// A formula such as min(x1, x2) is a kernel only for some x. Where it gives a negative variance, it counts as 0.
    Array kernelAt(const Pairs& pairs, Shape values) const;
    /// Σ sensitivity ∘ ∂K/∂θ for each value θ.
    Vector kernelGradient(const Pairs& pairs, Shape values, const Array& sensitivity) const;
    /// Throws NumericalError unless the formula is symmetric and positive semi-definite on a sample of these inputs,
    /// and around them. An eigenvalue counts as negative below −`tolerance` times the mean variance.
    void checkKernel(const Inputs& x, Shape values, double tolerance) const;

    std::vector<std::string> parameters;
    std::optional<TypedFunction> kernel;
    std::optional<TypedFunction> mean;

private:
    Array formulaAt(const Pairs& pairs, Shape values) const;
};

/// The first input of each row.
inline ColumnSpan firstInputOf(const Inputs& x) {
    return {x.data(), static_cast<std::size_t>(x.rows())};
}

}  // namespace credence
