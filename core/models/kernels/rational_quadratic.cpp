#include "core/models/kernels/kernel_kind.h"

namespace credence {
namespace {

Array excess(const Pairs& pairs, Shape shape) {
    return (pairs.squaredDistance(shape[0]) / (2 * shape[1])).min(1e300);
}

/// (1 + u)^−α, with u = d²/2αℓ²
Array rationalQuadraticValue(const Pairs& pairs, Shape shape) {
    return decay(shape[1] * excess(pairs, shape).log1p());
}

std::vector<Array> rationalQuadraticSlopes(const Pairs& pairs, Shape shape, const Array& k) {
    const Array u = excess(pairs, shape);
    return {k * u / (1 + u) * (2 * shape[1] / shape[0]), k * (u / (1 + u) - u.log1p())};
}

/// The kernel is the mean of exp(−t d²/2ℓ²) over t from a gamma distribution of mean 1 and shape α. This is the
/// trapezoid rule for that mean, over whole v where √t = scale · ln(1 + exp(step · v)). The nodes are then even in
/// ln t where t is small, and even in √t where it is large, which suits the width of the integrand at every frequency.
KernelExpansion rationalQuadraticExpansion(Shape shape, const ExpansionGoal& goal) {
    const double precision = 1 / (shape[0] * shape[0]);
    const double alpha = shape[1];
    if (alpha > std::exp(goal.resolution)) {
        return {{.rbfPrecision = precision}};
    }
    // The rule's relative error is exp(−2π²/c²) for nodes that lie c widths apart.
    const double widthsApart = std::numbers::pi * std::sqrt(2 / (0.45 * goal.resolution));
    const double step = widthsApart / (2 * std::sqrt(alpha + 2));
    const double scale = std::sqrt((alpha + 2) / (2 * alpha));
    const double atMean = std::log(std::expm1(1 / scale));
    const auto nodeAt = [&](int v) {
        const double exponent = atMean + step * v;
        const double softPlus = std::log1p(std::exp(exponent));
        const double logT = 2 * std::log(scale * softPlus);
        const double logTByV = 1 / (softPlus * (1 + std::exp(-exponent)));
        return KernelTerm{.variance = std::exp(alpha * (logT - std::expm1(logT))) * logTByV,
                          .rbfPrecision = std::exp(logT) * precision};
    };
    constexpr int mostNodesEachWay = 40;
    const double negligible = std::exp(-goal.resolution);
    const double flatPrecision = 1e-3 * std::min(precision, 1 / (goal.x.span() * goal.x.span()));
    KernelExpansion terms{nodeAt(0)};
    for (int v = 1; terms.back().variance > negligible && v < mostNodesEachWay; ++v) {
        terms.push_back(nodeAt(v));
    }
    int lowest = 0;
    do {
        terms.push_back(nodeAt(--lowest));
    } while (terms.back().variance > negligible && terms.back().rbfPrecision > flatPrecision &&
             lowest > -mostNodesEachWay);
    if (terms.back().variance > negligible && terms.back().rbfPrecision > flatPrecision) {
        return {};
    }
    // The remaining nodes are all nearly flat across the data. They form a geometric series, and one term stands for
    // it.
    const double weights = -1 / std::expm1(-2 * step * alpha);
    terms.back().variance *= weights;
    terms.back().rbfPrecision *= -1 / std::expm1(-2 * step * (alpha + 1)) / weights;
    const double total = toVector(transformed(terms, &KernelTerm::variance)).sum();
    for (KernelTerm& term : terms) {
        term.variance /= total;
    }
    return filtered(terms, [&](const KernelTerm& term) { return term.variance > negligible; });
}

/// The kernel is a mixture of RBF kernels, whose 1/ℓ² have a gamma distribution of shape α.
double rationalQuadraticFrequency(Shape shape, RandomStream& stream) {
    const double precision = stream.gamma(shape[1]) / shape[1];
    return stream.normal() * std::sqrt(precision) / shape[0];
}

}  // namespace

KernelKind rationalQuadraticKernel() {
    return {.name = "rq",
            .label = "Rational",
            .help = "Rational quadratic: a mixture of RBFs with many length-scales.",
            .shape = {lengthScaleParameter(),
                      {"alpha", "Mixture", "", "Small values mix many length-scales; large ones give the RBF.",
                       KernelParameter::Unit::Ratio}},
            .value = rationalQuadraticValue,
            .slopes = rationalQuadraticSlopes,
            .python = "return (1 + ((a - b) / length_scale) ** 2 / (2 * alpha)) ** -alpha",
            .expansion = rationalQuadraticExpansion,
            .drawFrequency = rationalQuadraticFrequency};
}

}  // namespace credence
