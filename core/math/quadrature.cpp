#include "core/math/quadrature.h"

#include "core/base/interval.h"
#include "core/base/random.h"
#include "core/math/cholesky.h"
#include "core/math/distributions.h"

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

const WeightedPoints& mediumNormalRule() {
    static const Vector nodes = toVector(evenGrid({-5.5, 5.5}, 21));
    static const WeightedPoints rule = productRule(nodes, (-0.5 * nodes.array().square()).exp());
    return rule;
}

Matrix evenNormals(Index count, Index dimension) {
    const Index half = count / 2;
    Matrix points(dimension, half);
    std::vector<Index> primes;
    for (Index base = 2; std::ssize(primes) < dimension; ++base) {
        if (std::ranges::any_of(primes, [&](Index prime) { return base % prime == 0; })) {
            continue;
        }
        const std::vector<std::size_t> digits = RandomStream(0, "halton", base).permutation(base);
        for (Index i = 0; i < half; ++i) {
            double share = 0;
            Index cells = 1;
            for (; cells < half; cells *= base) {
                share += static_cast<double>(digits[i / cells % base]) / static_cast<double>(cells * base);
            }
            const double centred = 2 * share + 1 / static_cast<double>(cells) - 1;
            points(std::ssize(primes), i) = std::copysign(centralZ(std::abs(centred)), centred);
        }
        primes.push_back(base);
    }
    points = Cholesky(gram(points.transpose()) / static_cast<double>(half), 1).solveLower(points);
    Matrix mirrored(count, dimension);
    mirrored << points.transpose(), -points.transpose();
    return mirrored;
}

}  // namespace credence
