#include "core/math/quadrature.h"

#include "core/base/interval.h"

namespace credence {
namespace {

/// The product of a one-dimensional rule with itself, without the points that weigh nothing.
WeightedPoints productRule(const Vector& nodes, const Vector& weights) {
    std::vector<double> coordinates;
    std::vector<double> products;
    for (Index i = 0; i < nodes.size(); ++i) {
        for (Index j = 0; j < nodes.size(); ++j) {
            if (weights[i] * weights[j] < 1e-9) {
                continue;
            }
            coordinates.insert(coordinates.end(), {nodes[i], nodes[j]});
            products.push_back(weights[i] * weights[j]);
        }
    }
    return {toVector(coordinates).reshaped(2, std::ssize(products)), toVector(products) / toVector(products).sum()};
}

}  // namespace

const WeightedPoints& smallNormalRule() {
    static const WeightedPoints rule =
        productRule(Eigen::Vector3d(-std::numbers::sqrt3, 0, std::numbers::sqrt3), Eigen::Vector3d(1, 4, 1));
    return rule;
}

const WeightedPoints& largeNormalRule() {
    static const Vector nodes = toVector(evenGrid({-6.5, 6.5}, 53));
    static const WeightedPoints rule = productRule(nodes, (-0.5 * nodes.array().square()).exp());
    return rule;
}

}  // namespace credence
