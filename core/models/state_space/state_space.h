#pragma once

#include "core/models/kernels/kernel.h"

namespace credence {

/// An RBF factor as Gaussian bumps on an even grid, with independent weights. Only the `count` bumps nearest to x add
/// anything to f(x), so only their weights are in the state. Bump j has the slot j modulo `count`.
struct BumpWindow {
    Index count = 1;
    double origin = 0;
    double spacing = HUGE_VAL;  ///< Infinite if the term has no RBF factor.
    double sharpness = 0;       ///< (spacing/ℓ)²

    bool moves() const { return spacing < HUGE_VAL; }
};

/// The part of the state that belongs to one term of a kernel's expansion. It has a Matérn state for each combination
/// of a bump and basis functions, with the bump's slot varying slowest.
struct StateBlock {
    KernelTerm term;
    std::size_t summand = 0;  ///< Of the kernel's outermost sum.
    BumpWindow window;
    Index basisSize = 1;   ///< The product of the bases' counts.
    Index maternSize = 1;  ///< The product of the Matérn factors' orders.
    Index offset = 0;      ///< Of its first entry in the state.

    Index slotSize() const { return basisSize * maternSize; }
    Index size() const { return window.count * slotSize(); }
};

/// A Gaussian process on one input as f(x) = h(x)ᵀ s(x), where the state s is a Markov process along x.
struct StateSpace {
    static constexpr Index mostMaternSize = 9;

    /// Nothing if the kernel has no expansion, or its state would have more than `mostSize` entries.
    static std::optional<StateSpace> of(const Kernel& kernel, const ExpansionGoal& goal, Index mostSize);

    Index size() const { return blocks.back().offset + blocks.back().size(); }

    std::vector<StateBlock> blocks;
};

}  // namespace credence
