#pragma once

#include "core/models/kernels/kernel_expression.h"

namespace credence {

/// One of a kernel's values.
struct KernelSlot {
    std::string name;  ///< With `_n` for the n-th term from the second on.
    std::size_t term;
    KernelParameter parameter;
};

/// Term by term: the signal sd, then the kind's own parameters. A change point's follow its two kernels', and the typed
/// values come last.
std::vector<KernelSlot> kernelSlots(const KernelExpression& expression);

/// A covariance function: an expression with a value for each of its slots.
class Kernel {
public:
    Kernel(KernelExpression expression, std::vector<double> values);

    const KernelExpression& expression() const { return expression_; }
    const std::vector<double>& values() const { return values_; }
    Index valueCount() const { return std::ssize(values_); }
    /// The parts of the outermost sum; itself if it is no sum.
    std::vector<Kernel> summands() const;

    Matrix operator()(const Inputs& a, const Inputs& b) const;
    Matrix operator()(const Inputs& x) const;
    Vector diagonal(const Inputs& x) const;
    /// For one input: the larger of the variances at the two ends of a range.
    double largestVariance(Interval x) const { return diagonal(Vector2(x.low, x.high)).maxCoeff(); }

    /// The last of the values, which the typed functions take.
    Shape typedValues() const {
        return Shape(values_).last(expression_.typed ? expression_.typed->parameters.size() : 0);
    }
    bool hasTypedMean() const { return expression_.typed && expression_.typed->mean; }
    /// The typed mean, or else 0.
    Vector typedMeanAt(const Inputs& x) const;
    /// Σ weights · ∂mean/∂θ for each value θ.
    Vector typedMeanGradient(const Inputs& x, const Vector& weights) const;
    /// For each value, the change that moves the typed mean by up to `height` over that range; 0 if none does.
    Vector typedMeanSteps(Interval x, double height) const;
    /// As TypedParts::checkKernel. A search is the stricter, so that what it finds can always be used.
    void checkDefinite(const Inputs& x, bool isInSearch) const;

    /// For one input: a sample of the angular frequency from its spectral density. Nothing unless it is stationary.
    std::optional<double> drawFrequency(RandomStream& stream) const;

    /// For one input. It has no terms if some part of the kernel has no expansion.
    KernelExpansion expansion(const ExpansionGoal& goal) const;
    bool expandsExactly() const;

    /// Σ sensitivity ∘ ∂K/∂θ for each value θ: the chain rule for a function of K.
    Vector gradient(const Pairs& pairs, const Array& sensitivity) const;
    /// The same for K(x, x) and a symmetric sensitivity, in half the time.
    Vector gradient(const Inputs& x, const Matrix& sensitivity) const;

    /// Likewise by the logarithm of a scale that divides each input. The kernel's slope is a central difference.
    Vector scaleGradient(const Inputs& x, const Matrix& sensitivity) const;
    /// By each entry of `a`, for a function of K(a, b), also by central differences.
    Matrix placeGradient(const Inputs& a, const Inputs& b, const Matrix& sensitivity, const Vector& steps) const;

private:
    KernelExpression expression_;
    std::vector<double> values_;
};

}  // namespace credence
