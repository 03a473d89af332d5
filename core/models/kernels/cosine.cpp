#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

/// Along one input, the angles 2πx/p of both members, measured from a nearby input so that no digits are lost.
struct PairAngles {
    PairAngles(const Pairs& of, Index input, double period) : pairs(of) {
        const double origin = pairs.left().rows() > 0 ? pairs.left()(0, input) : 0;
        left = (pairs.left().col(input).array() - origin) * (2 * std::numbers::pi / period);
        right = (pairs.right().col(input).array() - origin) * (2 * std::numbers::pi / period);
    }

    // Of the differences θ between the angles.
    Array cosines() const { return pairs.products(left.cos(), right.cos()) + pairs.products(left.sin(), right.sin()); }
    Array sines() const { return pairs.products(left.sin(), right.cos()) - pairs.products(left.cos(), right.sin()); }
    Array differences() const {
        return pairs.products(left, Vector::Ones(right.size())) - pairs.products(Vector::Ones(left.size()), right);
    }

    const Pairs& pairs;
    Eigen::ArrayXd left;
    Eigen::ArrayXd right;
};

/// The product over the inputs of cos θ, with θ = 2πd/p.
Array cosineValue(const Pairs& pairs, Shape shape) {
    Array value = pairs.constant(1);
    for (Index input = 0; input < pairs.left().cols(); ++input) {
        value *= PairAngles(pairs, input, shape[0]).cosines();
    }
    return value;
}

/// The product rule, with ∂ cos θ/∂p = θ sin θ / p.
std::vector<Array> cosineSlopes(const Pairs& pairs, Shape shape, const Array& /*k*/) {
    Array value = pairs.constant(1);
    Array slope = pairs.constant(0);
    for (Index input = 0; input < pairs.left().cols(); ++input) {
        const PairAngles angles(pairs, input, shape[0]);
        const Array cosines = angles.cosines();
        slope = slope * cosines + value * angles.differences() * angles.sines() / shape[0];
        value *= cosines;
    }
    return {slope};
}

KernelExpansion cosineExpansion(Shape shape, const ExpansionGoal& goal) {
    const auto write = [origin = goal.x.low, period = shape[0]](double x, double* values) {
        const double angle = 2 * std::numbers::pi * (x - origin) / period;
        values[0] = std::cos(angle);
        values[1] = std::sin(angle);
    };
    return {{.bases = {{.count = 2, .write = write}}}};
}

}  // namespace

KernelKind cosineKernel() {
    return {
        .name = "cosine",
        .label = "Cosine",
        .help = "Sinusoids of one period. Sums of rbf * cosine are spectral mixtures.",
        .shape = {{"period", "Period", "T_p", "The distance after which f repeats.", KernelParameter::Unit::Period}},
        .value = cosineValue,
        .slopes = cosineSlopes,
        .python = "return np.cos(2 * np.pi * (a - b) / period)",
        .expansion = cosineExpansion,
        .expandsExactly = true,
        .drawFrequency = [](Shape shape, RandomStream& stream) {
            return (stream.uniform() < 0.5 ? -2 : 2) * std::numbers::pi / shape[0];
        }};
}

}  // namespace credence
