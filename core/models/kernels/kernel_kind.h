#pragma once

#include "core/base/random.h"
#include "core/models/kernels/kernel_expansion.h"

namespace credence {

/// The pairs of inputs at which a kernel is wanted. It refers to its inputs and must not outlive them.
class Pairs {
public:
    /// Every row of `a` with every row of `b`, as a matrix.
    static Pairs all(const Inputs& a, const Inputs& b) { return {a, b, false}; }
    /// Every row with itself, as a column.
    static Pairs alongDiagonal(const Inputs& a) { return {a, a, true}; }

    Array constant(double value) const { return Array::Constant(a_.rows(), diagonal_ ? 1 : b_.rows(), value); }

    /// Σ term(feature(x − x₀), feature(x′ − x₀)) over the inputs' columns. Each feature is computed once, not once
    /// for each pair. x₀ is 0, or with `relative` a nearby input, for a term that depends on x − x′ alone.
    template <typename Feature, typename Term>
    Array sum(Feature feature, Term term, bool relative) const {
        Array total = constant(0);
        std::vector<std::decay_t<decltype(feature(0.0))>> left(a_.rows());
        for (Index input = 0; input < a_.cols() && total.size() > 0; ++input) {
            const double origin = relative ? a_(0, input) : 0;
            for (Index i = 0; i < a_.rows(); ++i) {
                left[i] = feature(a_(i, input) - origin);
            }
            for (Index j = 0; j < total.cols(); ++j) {
                const auto right = feature(b_(j, input) - origin);
                for (Index i = 0; i < total.rows(); ++i) {
                    total(i, j) += term(left[i], diagonal_ ? left[i] : right);
                }
            }
        }
        return total;
    }

    /// Σ term(x, x′) over the inputs' columns.
    template <typename Term>
    Array sum(Term term) const {
        return sum([](double x) { return x; }, term, false);
    }

    /// The first and the second member of each pair.
    const Inputs& left() const { return a_; }
    const Inputs& right() const { return b_; }
    /// For each pair, the left member's entry of `u` times the right member's entry of `v`.
    Array products(const Vector& u, const Vector& v) const;

    /// (d/ℓ)², from differences, so that inputs far from 0 lose no digits. Capped so that ∞ · 0 cannot arise.
    Array squaredDistance(double lengthScale) const;

private:
    Pairs(const Inputs& a, const Inputs& b, bool diagonal) : a_(a), b_(b), diagonal_(diagonal) {}

    const Inputs& a_;
    const Inputs& b_;
    bool diagonal_;
};

struct KernelParameter {
    /// What it measures; its default, slider and bounds follow from this and the data's scale.
    enum class Unit {
        Amplitude,
        Length,
        Period,
        Position,
        Ratio,
        ChangePoint,
        ChangeWidth,
        Typed,  ///< A name in a typed kernel or mean function, which can be any number.
    };

    std::string name;
    std::string label;
    std::string symbol;
    std::string help;
    Unit unit;
};

/// Whether a value is searched by its logarithm, and not as it is.
inline bool isPositive(KernelParameter::Unit unit) {
    using enum KernelParameter::Unit;
    return unit != Position && unit != ChangePoint && unit != Typed;
}

/// The values of a kind's own parameters, in their order.
using Shape = std::span<const double>;

/// A kernel before it is multiplied by its signal variance.
struct KernelKind {
    std::string name;
    std::string label;
    std::string help;
    std::vector<KernelParameter> shape;
    Array (*value)(const Pairs& pairs, Shape shape);
    /// The derivative by each shape parameter, given the value `k`.
    std::vector<Array> (*slopes)(const Pairs& pairs, Shape shape, const Array& k);
    /// The body of a NumPy function of a, b and the shape parameters, for exported scripts.
    std::string python;
    /// For the state-space solver. It has no terms if it would need too many. A kind without one is fitted densely.
    KernelExpansion (*expansion)(Shape shape, const ExpansionGoal& goal) = nullptr;
    bool expandsExactly = false;
    /// A sample of the angular frequency ω from its spectral density, so that the mean of cos(ω d) is the kernel. Null
    /// unless it is stationary.
    double (*drawFrequency)(Shape shape, RandomStream& stream) = nullptr;

    /// Whether it is `custom`, whose formula the user types. It then has neither `value` nor `slopes`.
    bool isTyped() const { return value == nullptr; }
};

const std::vector<KernelKind>& kernelKinds();

KernelParameter lengthScaleParameter();

/// exp(−rate · x) for x ≥ 0, with the tail below 10⁻⁴³ made 0, so that products of it never fall into denormals.
Array decay(Array x, double rate = 1);

}  // namespace credence
