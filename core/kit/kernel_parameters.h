#pragma once

#include "core/models/kernels/kernel.h"
#include "core/scene/scene.h"

namespace credence {

enum class PriorMean { Zero, Data, Formula };

namespace param {

inline const Param<std::string> kernel(
    {"kernel", "Kernel", "k",
     "Kernels joined by + and *, with parentheses. The n-th one's parameters end in _n from the second on."},
    "rbf", {.group = group::prior, .effect = Effect::Structure});

inline const Param<std::string> kernelFormula(
    {"kernel_formula", "Kernel formula", "",
     "For the custom kernel: an expression in x1 and x2, which signal_sd² multiplies. Any other name gets a slider."},
    defaultKernelFormula, {.group = group::prior, .effect = Effect::Structure});
inline const Param<std::string> meanFunction(
    {"mean_function", "Mean function", "", "For prior_mean=formula: an expression in x. Any other name gets a slider."},
    "a + b * x", {.group = group::prior, .effect = Effect::Structure});
}  // namespace param

namespace param::gp {
inline const Param<PriorMean> priorMean(
    {"prior_mean", "Prior mean", "",
     "What f returns to far from the data: 0, the value that suits the mean of the targets seen, or a function that "
     "you type."},
    PriorMean::Zero,
    {.options = {{"zero", "Zero"}, {"data", "The data's mean"}, {"formula", "Typed function"}},
     .group = group::prior,
     .followsData = true});
}  // namespace param::gp

KernelExpression kernelExpressionOf(const Scene& scene);
Kernel kernelOf(const Scene& scene);

/// `kernel`, and a group of sliders for each of its terms.
ParamSpecs kernelParameters(const Scene& scene);
/// The same for inputs across `x` and a signal of about that size, instead of the scale of the scene's curve.
ParamSpecs kernelParameters(const Scene& scene, Interval x, double signal);

/// A kernel's values under their parameters' names.
Parameters parametersOf(const Kernel& kernel);

/// After `kernel` changed: terms that stayed keep their values and locks, wherever they now stand, and new terms lose
/// whatever stood under their names.
void carryKernelValues(Scene& scene, const Scene& before);

/// Throws InputError unless a typed kernel is finite, symmetric and positive semi-definite on these inputs, which are
/// as the kernel sees them.
void checkTypedKernel(const Scene& scene, const Inputs& x);

/// A cross for each term, if there are several.
std::vector<Action> kernelActions(const Scene& scene);
// Clang gives WebAssembly a wrong signature for a function whose address is taken before its result's type is complete.
static_assert(std::is_destructible_v<std::vector<Action>>);
Parameters removeKernelTerm(const Scene& scene, const std::string& action);

}  // namespace credence
