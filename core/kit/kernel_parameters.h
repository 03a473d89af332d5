#pragma once

#include "core/models/kernels/kernel.h"
#include "core/scene/scene.h"

namespace credence {

namespace param {

inline const Param<std::string> kernel(
    {"kernel", "Kernel", "k",
     "Kernels joined by + and *, with parentheses. The n-th one's parameters end in _n from the second on."},
    "rbf", {.group = group::prior, .effect = Effect::Structure});

}  // namespace param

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

/// A cross for each term, if there are several.
std::vector<Action> kernelActions(const Scene& scene);
// Clang gives WebAssembly a wrong signature for a function whose address is taken before its result's type is complete.
static_assert(std::is_destructible_v<std::vector<Action>>);
Parameters removeKernelTerm(const Scene& scene, const std::string& action);

}  // namespace credence
