#include "core/models/kernels/kernel.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

using Joining = KernelExpression::Operation;
constexpr Index columnsPerBlock = 32;

/// An expression's values at some pairs, kept for the backward pass.
struct Evaluation {
    Array value;
    Array unscaled;  // of a term, before its signal variance
    std::vector<Evaluation> parts;
    Shape own;  // the values of a term or a change point itself
};

/// The logistic function s of (x − change_at)/change_width, for one member of each pair.
struct ChangeShares {
    ChangeShares(const Inputs& x, Shape own)
        : distance((x.col(0).array() - own[0]) / own[1]),
          after(0.5 + 0.5 * (distance / 2).tanh()),
          before(1 - after.array()),
          byPlace(-after.cwiseProduct(before) / own[1]) {}

    Eigen::ArrayXd distance;
    Vector after;    // s
    Vector before;   // 1 − s
    Vector byPlace;  // ∂s/∂change_at; ∂s/∂change_width is that times the distance
};

Shape takeValues(Shape& values, std::size_t count) {
    return std::exchange(values, values.subspan(count)).first(count);
}

/// `expression` is part of the kernel's. It takes its values off the front of `values`.
Evaluation evaluate(const Kernel& kernel, const KernelExpression& expression, const Pairs& pairs, Shape& values) {
    Evaluation result;
    if (expression.operation == Joining::Term) {
        result.own = takeValues(values, 1 + expression.kind->shape.size());
        result.unscaled = expression.kind->isTyped() ? kernel.expression().typed->kernelAt(pairs, kernel.typedValues())
                                                     : expression.kind->value(pairs, result.own.subspan(1));
        result.value = square(result.own[0]) * result.unscaled;
        return result;
    }
    for (const KernelExpression& part : expression.parts) {
        result.parts.push_back(evaluate(kernel, part, pairs, values));
    }
    if (expression.operation == Joining::Change) {
        result.own = takeValues(values, 2);
        const ChangeShares left(pairs.left(), result.own);
        const ChangeShares right(pairs.right(), result.own);
        result.value = pairs.products(left.before, right.before) * result.parts[0].value +
                       pairs.products(left.after, right.after) * result.parts[1].value;
        return result;
    }
    result.value = result.parts.front().value;
    for (const Evaluation& part : std::span(result.parts).subspan(1)) {
        if (expression.operation == Joining::Sum) {
            result.value += part.value;
        } else {
            result.value *= part.value;
        }
    }
    return result;
}

Array valueAt(const Kernel& kernel, const Pairs& pairs) {
    Shape values = kernel.values();
    return evaluate(kernel, kernel.expression(), pairs, values).value;
}

/// A single term goes straight to its place, and keeps nothing for a backward pass.
void writeValue(const Kernel& kernel, const Pairs& pairs, Eigen::Ref<Matrix> place) {
    const Shape values = kernel.values();
    if (kernel.expression().operation == Joining::Term && !kernel.expression().kind->isTyped()) {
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

/// The chain rule through evaluate(), which adds to `gradient` at each value's place among the kernel's.
struct Backpropagation {
    void through(const KernelExpression& expression, const Evaluation& evaluation, const Array& sensitivity) {
        if (expression.operation == Joining::Term) {
            return throughTerm(*expression.kind, evaluation, sensitivity);
        }
        if (expression.operation == Joining::Change) {
            return throughChange(expression, evaluation, sensitivity);
        }
        for (std::size_t i = 0; i < expression.parts.size(); ++i) {
            Array inner = sensitivity;
            for (std::size_t other = 0; other < expression.parts.size(); ++other) {
                if (expression.operation == Joining::Product && other != i) {
                    inner *= evaluation.parts[other].value;
                }
            }
            through(expression.parts[i], evaluation.parts[i], inner);
        }
    }

    void throughTerm(const KernelKind& kind, const Evaluation& evaluation, const Array& sensitivity) {
        const double signalSd = evaluation.own[0];
        Index place = placeOf(evaluation);
        gradient[place] = 2 * signalSd * (sensitivity * evaluation.unscaled).sum();
        if (kind.isTyped()) {
            const Vector byTyped = kernel.expression().typed->kernelGradient(pairs, kernel.typedValues(), sensitivity);
            gradient.tail(byTyped.size()) += square(signalSd) * byTyped;
            return;
        }
        for (const Array& slope : kind.slopes(pairs, evaluation.own.subspan(1), evaluation.unscaled)) {
            gradient[++place] = square(signalSd) * (sensitivity * slope).sum();
        }
    }

    // k = (1 − s)(1 − s′) k_a + s s′ k_b, so for a change ds and ds′ of the shares
    //     dk = (ds s′ + s ds′) k_b − (ds (1 − s′) + (1 − s) ds′) k_a.
    void throughChange(const KernelExpression& expression, const Evaluation& evaluation, const Array& sensitivity) {
        const ChangeShares left(pairs.left(), evaluation.own);
        const ChangeShares right(pairs.right(), evaluation.own);
        through(expression.parts[0], evaluation.parts[0], sensitivity * pairs.products(left.before, right.before));
        through(expression.parts[1], evaluation.parts[1], sensitivity * pairs.products(left.after, right.after));
        const auto along = [&](const Vector& dLeft, const Vector& dRight) {
            const Array ofAfter = pairs.products(dLeft, right.after) + pairs.products(left.after, dRight);
            const Array ofBefore = pairs.products(dLeft, right.before) + pairs.products(left.before, dRight);
            return (sensitivity * (ofAfter * evaluation.parts[1].value - ofBefore * evaluation.parts[0].value)).sum();
        };
        gradient[placeOf(evaluation)] = along(left.byPlace, right.byPlace);
        gradient[placeOf(evaluation) + 1] =
            along(left.byPlace.array() * left.distance, right.byPlace.array() * right.distance);
    }

    Index placeOf(const Evaluation& evaluation) const { return evaluation.own.data() - kernel.values().data(); }

    const Kernel& kernel;
    const Pairs& pairs;
    Vector gradient = Vector::Zero(kernel.valueCount());
};

/// A frequency from the expression's spectral density, and the expression's variance. A sum picks one of its parts, and
/// a product adds their frequencies. It takes its values off the front of `values`.
std::pair<double, double> frequencyAndVariance(const KernelExpression& expression, Shape& values,
                                               RandomStream& stream) {
    if (expression.operation == Joining::Term) {
        const Shape own = takeValues(values, 1 + expression.kind->shape.size());
        return {expression.kind->drawFrequency(own.subspan(1), stream), square(own[0])};
    }
    auto [frequency, variance] = frequencyAndVariance(expression.parts.front(), values, stream);
    for (const KernelExpression& part : std::span(expression.parts).subspan(1)) {
        const auto [partFrequency, partVariance] = frequencyAndVariance(part, values, stream);
        if (expression.operation == Joining::Product) {
            frequency += partFrequency;
            variance *= partVariance;
        } else {
            variance += partVariance;
            frequency = stream.uniform() * variance < partVariance ? partFrequency : frequency;
        }
    }
    return {frequency, variance};
}

/// Counts the terms and the change points that it has passed.
struct SlotList {
    void add(const KernelExpression& expression) {
        using Unit = KernelParameter::Unit;
        const std::size_t firstTerm = terms;
        std::ranges::for_each(expression.parts, std::bind_front(&SlotList::add, this));
        if (expression.operation == Joining::Term) {
            const KernelParameter signal{"signal_sd", "Signal", "σ_f", "How far f strays from its mean.",
                                         Unit::Amplitude};
            addAll(concatenated({signal}, expression.kind->shape), firstTerm, ++terms);
        } else if (expression.operation == Joining::Change) {
            addAll({{"change_at", "Change point", "x_c", "Where the first kernel gives way to the second.",
                     Unit::ChangePoint},
                    {"change_width", "Width of the change", "", "Small values make the change abrupt.",
                     Unit::ChangeWidth}},
                   firstTerm, ++changes);
        }
    }

    void addAll(const std::vector<KernelParameter>& parameters, std::size_t term, std::size_t number) {
        for (const KernelParameter& parameter : parameters) {
            slots.push_back({parameter.name + (number == 1 ? "" : "_" + std::to_string(number)), term, parameter});
        }
    }

    std::vector<KernelSlot> slots;
    std::size_t terms = 0;
    std::size_t changes = 0;
};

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
    if (expression.operation == Joining::Term) {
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
        terms = expression.operation == Joining::Sum ? concatenated(terms, std::move(more)) : productOf(terms, more);
    }
    return terms;
}

}  // namespace

std::vector<KernelSlot> kernelSlots(const KernelExpression& expression) {
    SlotList list;
    list.add(expression);
    for (const std::string& name : expression.typed ? expression.typed->parameters : std::vector<std::string>{}) {
        list.addAll({{.name = typedValueName(name), .label = name, .unit = KernelParameter::Unit::Typed}}, 0, 1);
    }
    return std::move(list.slots);
}

Kernel::Kernel(KernelExpression expression, std::vector<double> values)
    : expression_(std::move(expression)), values_(std::move(values)) {}

std::vector<Kernel> Kernel::summands() const {
    if (expression_.operation != Joining::Sum) {
        return {*this};
    }
    std::vector<Kernel> result;
    auto first = values_.begin();
    for (const KernelExpression& part : expression_.parts) {
        const auto end = first + std::ssize(kernelSlots(part));
        KernelExpression whole = part;
        whole.typed = expression_.typed;
        result.emplace_back(whole, concatenated(Numbers(first, end), {typedValues().begin(), typedValues().end()}));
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
    return expression_.hasChange() ? KernelExpansion{} : expand(expression_, goal, values);
}

bool Kernel::expandsExactly() const {
    return std::ranges::all_of(expression_.terms(), &KernelKind::expandsExactly);
}

Vector Kernel::gradient(const Pairs& pairs, const Array& sensitivity) const {
    Shape values = values_;
    Backpropagation backward{*this, pairs};
    backward.through(expression_, evaluate(*this, expression_, pairs, values), sensitivity);
    return backward.gradient;
}

Vector Kernel::typedMeanAt(const Inputs& x) const {
    return hasTypedMean() ? expression_.typed->mean.value()({firstInputOf(x)}, typedValues()) : Vector::Zero(x.rows());
}

Vector Kernel::typedMeanGradient(const Inputs& x, const Vector& weights) const {
    Vector result = Vector::Zero(valueCount());
    if (hasTypedMean()) {
        result.tail(std::ssize(typedValues())) =
            expression_.typed->mean.value().gradient({firstInputOf(x)}, typedValues(), asColumn(weights));
    }
    return result;
}

Vector Kernel::typedMeanSteps(Interval x, double height) const {
    Eigen::ArrayXd steepest = Eigen::ArrayXd::Zero(valueCount());
    for (const double place : evenGrid(x, hasTypedMean() ? 9 : 0)) {
        steepest = steepest.max(typedMeanGradient(Inputs::Constant(1, 1, place), Vector::Ones(1)).array().abs());
    }
    return (steepest > 0 && steepest.isFinite()).select(height / steepest, 0.0);
}

void Kernel::checkDefinite(const Inputs& x, bool isInSearch) const {
    if (expression_.typed) {
        expression_.typed->checkKernel(x, typedValues(), isInSearch ? 1e-10 : 1e-7);
    }
}

std::optional<double> Kernel::drawFrequency(RandomStream& stream) const {
    const auto isStationary = [](const KernelKind* kind) { return kind->drawFrequency != nullptr; };
    if (expression_.hasChange() || !std::ranges::all_of(expression_.terms(), isStationary)) {
        return std::nullopt;
    }
    Shape values = values_;
    return frequencyAndVariance(expression_, values, stream).first;
}

Vector Kernel::gradient(const Inputs& x, const Matrix& sensitivity) const {
    return sumOverLowerBlocks(
        x, sensitivity, valueCount(),
        [this](const Inputs& a, const Inputs& b, const Array& weights) { return gradient(Pairs::all(a, b), weights); });
}

Vector Kernel::scaleGradient(const Inputs& x, const Matrix& sensitivity) const {
    constexpr double step = 1e-5;
    const bool radial = !expression_.hasChange() && !expression_.hasTypedTerm() &&
                        std::ranges::all_of(expression_.terms(), [](const KernelKind* kind) {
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
