#include "core/inference/gaussian_vi.h"

#include "core/math/distributions.h"
#include "core/math/least_squares.h"

namespace credence {
namespace {

/// The chain rule, given each node's ε, its weighted pull on μ + L ε, and the factor of ln |L| in the objective.
Vector throughCoordinates(const GaussianFamily& family, const Matrix& lower, const Matrix& epsilons,
                          const Matrix& pulls, double byLogDeterminant) {
    const Index d = family.dimension;
    const Matrix byLower = pulls.lazyProduct(epsilons.transpose());
    Vector gradient = Vector::Zero(d * (d + 3) / 2);
    gradient.head(d) = pulls.rowwise().sum();
    gradient.segment(d, d) = byLower.diagonal().cwiseProduct(lower.diagonal()).array() + byLogDeterminant;
    for (Index column = 0, next = 2 * d; family.fullRank && column < d; next += d - ++column) {
        gradient.segment(next, d - column - 1) = byLower.col(column).tail(d - column - 1);
    }
    return gradient;
}

double logNormaliserOf(const Vector& coordinates, Index dimension) {
    return coordinates.segment(dimension, dimension).sum() + 0.5 * logTwoPi * static_cast<double>(dimension);
}

}  // namespace

Matrix GaussianFamily::lower(const Vector& coordinates) const {
    Matrix result = Matrix::Zero(dimension, dimension);
    for (Index column = 0, next = 2 * dimension; column < dimension; next += dimension - ++column) {
        result(column, column) = std::exp(coordinates[dimension + column]);
        result.col(column).tail(dimension - column - 1) = coordinates.segment(next, dimension - column - 1);
    }
    return result;
}

double GaussianFamily::elbo(const LogDensity& target, const WeightedPoints& normals, const Vector& coordinates,
                            Vector& gradient) const {
    const Matrix root = lower(coordinates);
    Matrix pulls = root.lazyProduct(normals.points).colwise() + coordinates.head(dimension);
    Vector point(dimension);
    Vector pull(dimension);
    double value = logNormaliserOf(coordinates, dimension) + 0.5 * static_cast<double>(dimension);
    for (Index i = 0; i < pulls.cols(); ++i) {
        point = pulls.col(i);
        value += normals.weights[i] * target(point, pull);
        pulls.col(i) = normals.weights[i] * pull;
    }
    gradient = throughCoordinates(*this, root, normals.points, pulls, 1);
    return value;
}

double GaussianFamily::coverage(const WeightedPoints& points, const Vector& coordinates, Vector& gradient) const {
    const Matrix root = lower(coordinates);
    const Matrix inverseTransposed = invertUpper(root.transpose());
    const Matrix epsilons = transposeProduct(inverseTransposed, points.points.colwise() - coordinates.head(dimension));
    gradient = throughCoordinates(*this, root, epsilons,
                                  product(inverseTransposed, epsilons) * points.weights.asDiagonal(), -1);
    return -0.5 * epsilons.colwise().squaredNorm().dot(points.weights) - logNormaliserOf(coordinates, dimension);
}

}  // namespace credence
