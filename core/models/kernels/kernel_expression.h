#pragma once

#include "core/models/kernels/kernel_kind.h"

namespace credence {

/// Kernels joined by sums and products. Its terms are numbered from 0 as they are written.
struct KernelExpression {
    enum class Operation { Term, Sum, Product };

    Operation operation = Operation::Term;
    const KernelKind* kind = nullptr;  ///< Of a term.
    std::vector<KernelExpression> parts;

    /// Throws InputError with the position of the fault.
    static KernelExpression parse(std::string_view text);

    /// With no more parentheses than it needs.
    std::string text() const;
    std::vector<const KernelKind*> terms() const;
    /// Nothing if that was the only term.
    std::optional<KernelExpression> without(std::size_t term) const;
    /// For each term, whether it only modulates an earlier factor of a product, and so has no units of its own.
    std::vector<bool> modulators() const;
};

}  // namespace credence
