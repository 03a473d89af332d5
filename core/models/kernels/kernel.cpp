#include "core/models/kernels/kernel.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

using Operation = KernelExpression::Operation;
constexpr Index columnsPerBlock = 32;

/// An expression's values at some pairs, kept for the backward pass.
struct Evaluation {
    Array value;
    Array unscaled;  // of a term, before its signal variance
    std::vector<Evaluation> parts;
};

/// Takes the expression's values off the front of `values`.
Evaluation evaluate(const KernelExpression& expression, const Pairs& pairs, Shape& values) {
    Evaluation result;
    if (expression.operation == Operation::Term) {
        const std::size_t count = expression.kind->shape.size();
        result.unscaled = expression.kind->value(pairs, values.subspan(1, count));
        result.value = square(values[0]) * result.unscaled;
        values = values.subspan(1 + count);
        return result;
    }
    result.value = pairs.constant(expression.operation == Operation::Sum ? 0 : 1);
    for (const KernelExpression& part : expression.parts) {
        result.parts.push_back(evaluate(part, pairs, values));
        if (expression.operation == Operation::Sum) {
            result.value += result.parts.back().value;
        } else {
            result.value *= result.parts.back().value;
        }
    }
    return result;
}

Array valueAt(const Kernel& kernel, const Pairs& pairs) {
    Shape values = kernel.values();
    return evaluate(kernel.expression(), pairs, values).value;
}

/// A single term goes straight to its place, and keeps nothing for a backward pass.
void writeValue(const Kernel& kernel, const Pairs& pairs, Eigen::Ref<Matrix> place) {
    const Shape values = kernel.values();
    if (kernel.expression().operation == Operation::Term) {
        place = square(values[0]) * kernel.expression().kind->value(pairs, values.subspan(1));
    } else {
        place = valueAt(kernel, pairs);
    }
}

/// Σ term(a, b, weights) over blocks that cover the lower half of a symmetric sensitivity, and stand for all of it.
Vector sumOverLowerBlocks(const Inputs& x, const Matrix& sensitivity, Index size,
                          const std::function<Vector(const Inputs&, const Inputs&, const Array&)>& term) {
    Matrix parts = Matrix::Zero(size, x.rows() / columnsPerBlock + 1);
    parallelBlocks(x.rows(), columnsPerBlock, [&](Index start, Index length) {
        const Index rows = x.rows() - start;
        Array lower = sensitivity.block(start, start, rows, length);
        lower.bottomRows(rows - length) *= 2;
        parts.col(start / columnsPerBlock) = term(x.bottomRows(rows), x.middleRows(start, length), lower);
    });
    return parts.rowwise().sum();
}

/// Appends the derivative by each of the expression's values to `gradient`.
void backpropagate(const KernelExpression& expression, const Evaluation& evaluation, const Pairs& pairs,
                   const Array& sensitivity, Shape allValues, std::vector<double>& gradient) {
    if (expression.operation == Operation::Term) {
        const double signalSd = allValues[gradient.size()];
        const Shape shape = allValues.subspan(gradient.size() + 1, expression.kind->shape.size());
        gradient.push_back(2 * signalSd * (sensitivity * evaluation.unscaled).sum());
        for (const Array& slope : expression.kind->slopes(pairs, shape, evaluation.unscaled)) {
            gradient.push_back(square(signalSd) * (sensitivity * slope).sum());
        }
    }
    for (std::size_t i = 0; i < expression.parts.size(); ++i) {
        Array inner = sensitivity;
        for (std::size_t other = 0; other < expression.parts.size(); ++other) {
            if (expression.operation == Operation::Product && other != i) {
                inner *= evaluation.parts[other].value;
            }
        }
        backpropagate(expression.parts[i], evaluation.parts[i], pairs, inner, allValues, gradient);
    }
}

KernelExpansion productOf(const KernelExpansion& first, const KernelExpansion& second) {
    constexpr std::size_t mostTerms = 200;
    KernelExpansion terms;
    if (first.size() * second.size() > mostTerms) {
        return terms;
    }
    for (const KernelTerm& a : first) {
        for (const KernelTerm& b : second) {
            terms.push_back({.variance = a.variance * b.variance,
                             .rbfPrecision = a.rbfPrecision + b.rbfPrecision,
                             .materns = concatenated(a.materns, b.materns),
                             .bases = concatenated(a.bases, b.bases)});
        }
    }
    return terms;
}

/// Takes the expression's values off the front of `values`.
KernelExpansion expand(const KernelExpression& expression, const ExpansionGoal& goal, Shape& values) {
    if (expression.operation == Operation::Term) {
        const KernelKind& kind = *expression.kind;
        const Shape own = values.first(1 + kind.shape.size());
        values = values.subspan(own.size());
        return kind.expansion == nullptr
                   ? KernelExpansion{}
                   : productOf({{.variance = square(own[0])}}, kind.expansion(own.subspan(1), goal));
    }
    KernelExpansion terms = expand(expression.parts.front(), goal, values);
    for (const KernelExpression& part : std::span(expression.parts).subspan(1)) {
        KernelExpansion more = expand(part, goal, values);
        if (terms.empty() || more.empty()) {
            return {};
        }
        terms = expression.operation == Operation::Sum ? concatenated(terms, std::move(more)) : productOf(terms, more);
    }
    return terms;
}

}  // namespace

std::vector<KernelSlot> kernelSlots(const KernelExpression& expression) {
    const KernelParameter signal{"signal_sd", "Signal", "σ_f", "How far f strays from its mean.",
                                 KernelParameter::Unit::Amplitude};
    std::vector<KernelSlot> slots;
    std::size_t term = 0;
    for (const KernelKind* kind : expression.terms()) {
        const std::string suffix = term == 0 ? "" : "_" + std::to_string(term + 1);
        slots.push_back({signal.name + suffix, term, signal});
        for (const KernelParameter& parameter : kind->shape) {
            slots.push_back({parameter.name + suffix, term, parameter});
        }
        ++term;
    }
    return slots;
}

Kernel::Kernel(KernelExpression expression, std::vector<double> values)
    : expression_(std::move(expression)), values_(std::move(values)) {}

std::vector<Kernel> Kernel::summands() const {
    if (expression_.operation != Operation::Sum) {
        return {*this};
    }
    std::vector<Kernel> result;
    auto first = values_.begin();
    for (const KernelExpression& part : expression_.parts) {
        const auto end = first + std::ssize(kernelSlots(part));
        result.emplace_back(part, std::vector<double>(first, end));
        first = end;
    }
    return result;
}

Matrix Kernel::operator()(const Inputs& a, const Inputs& b) const {
    Matrix result(a.rows(), b.rows());
    parallelBlocks(b.rows(), std::max(columnsPerBlock, 12'000 / (a.rows() + 1)), [&](Index start, Index length) {
        writeValue(*this, Pairs::all(a, b.middleRows(start, length)), result.middleCols(start, length));
    });
    return result;
}

Matrix Kernel::operator()(const Inputs& x) const {
    Matrix result = roomFor(x.rows(), x.rows());
    parallelBlocks(x.rows(), columnsPerBlock, [&](Index start, Index length) {
        const Index rows = x.rows() - start;
        writeValue(*this, Pairs::all(x.bottomRows(rows), x.middleRows(start, length)),
                   result.block(start, start, rows, length));
        mirrorColumns(result, start, length);
    });
    return result;
}

Vector Kernel::diagonal(const Inputs& x) const {
    return valueAt(*this, Pairs::alongDiagonal(x));
}

KernelExpansion Kernel::expansion(const ExpansionGoal& goal) const {
    Shape values = values_;
    return expand(expression_, goal, values);
}

bool Kernel::expandsExactly() const {
    return std::ranges::all_of(expression_.terms(), &KernelKind::expandsExactly);
}

Vector Kernel::gradient(const Pairs& pairs, const Array& sensitivity) const {
    Shape values = values_;
    std::vector<double> result;
    backpropagate(expression_, evaluate(expression_, pairs, values), pairs, sensitivity, values_, result);
    return toVector(result);
}

Vector Kernel::gradient(const Inputs& x, const Matrix& sensitivity) const {
    return sumOverLowerBlocks(
        x, sensitivity, valueCount(),
        [this](const Inputs& a, const Inputs& b, const Array& weights) { return gradient(Pairs::all(a, b), weights); });
}

Vector Kernel::scaleGradient(const Inputs& x, const Matrix& sensitivity) const {
    constexpr double step = 1e-5;
    const bool radial = std::ranges::all_of(expression_.terms(), [](const KernelKind* kind) {
        return kind->shape.empty() || kind->shape.front().unit == KernelParameter::Unit::Length;
    });
    return sumOverLowerBlocks(x, sensitivity, x.cols(), [&](const Inputs& a, const Inputs& b, const Array& weights) {
        const auto slopeAlong = [&](const Inputs& from, const Inputs& to, const Vector& inputs) -> Array {
            const auto at = [&](double change) {
                const Vector factors = 1 - change * inputs.array();
                return valueAt(*this, Pairs::all(from * factors.asDiagonal(), to * factors.asDiagonal()));
            };
            return (at(step) - at(-step)) / (2 * step);
        };
        // A kernel of the distance alone needs one slope, of which each input has its share of the squared distance.
        Array shared;
        if (radial) {
            const Array squares = Pairs::all(a, b).squaredDistance(1);
            shared = weights *
                     slopeAlong(squares.sqrt().reshaped(), Inputs::Zero(1, 1), Vector::Ones(1))
                         .reshaped(a.rows(), b.rows()) /
                     squares.max(1e-200);
        }
        Vector sums = Vector::Zero(a.cols());
        for (Index input = 0; input < a.cols(); ++input) {
            sums[input] = radial ? 0 : (weights * slopeAlong(a, b, Vector::Unit(a.cols(), input))).sum();
            for (Index j = 0; j < shared.cols(); ++j) {
                sums[input] += (shared.col(j) * (a.col(input).array() - b(j, input)).square()).sum();
            }
        }
        return sums;
    });
}

Matrix Kernel::placeGradient(const Inputs& a, const Inputs& b, const Matrix& sensitivity, const Vector& steps) const {
    Matrix gradient(a.rows(), a.cols());
    for (Index input = 0; input < a.cols(); ++input) {
        const Eigen::RowVectorXd move = steps[input] * Vector::Unit(a.cols(), input);
        gradient.col(input) = ((*this)(a.rowwise() + move, b) - (*this)(a.rowwise() - move, b))
                                  .cwiseProduct(sensitivity)
                                  .rowwise()
                                  .sum() /
                              (2 * steps[input]);
    }
    return gradient;
}

}  // namespace credence
