#pragma once

#include "core/models/kernels/typed_parts.h"

namespace credence {

/// Kernels joined by sums, products and change points. Its terms are numbered from 0 as they are written.
struct KernelExpression {
    enum class Operation { Term, Sum, Product, Change };

    Operation operation = Operation::Term;
    const KernelKind* kind = nullptr;  ///< Of a term.
    std::vector<KernelExpression> parts;
    /// Of the whole expression; null if nothing is typed. A typed mean is held here too, so that one list of values has
    /// all that a search of the evidence can move.
    std::shared_ptr<const TypedParts> typed;

    /// Throws InputError with the position of the fault. A `custom` term gets the default formula.
    static KernelExpression parse(std::string_view text);

    /// With no more parentheses than it needs.
    std::string text() const;
    std::vector<const KernelKind*> terms() const;
    /// Whether any term is `custom`.
    bool hasTypedTerm() const { return std::ranges::any_of(terms(), &KernelKind::isTyped); }
    bool hasChange() const {
        return operation == Operation::Change || std::ranges::any_of(parts, &KernelExpression::hasChange);
    }

    /// Nothing if that was the only term.
    std::optional<KernelExpression> without(std::size_t term) const;
    /// For each term, whether it only modulates an earlier factor of a product, and so has no units of its own.
    std::vector<bool> modulators() const;
};

}  // namespace credence
