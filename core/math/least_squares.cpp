#include "core/math/least_squares.h"

#include <Eigen/QR>

namespace credence {

Matrix triangularFactor(Matrix a) {
    Matrix upper = Matrix::Zero(a.cols(), a.cols());
    if (a.size() > 0) {
        const Eigen::HouseholderQR<Eigen::Ref<Matrix>> inPlace(a);
        const Index rows = std::min(a.rows(), a.cols());
        upper.topRows(rows) = a.topRows(rows).triangularView<Eigen::Upper>();
    }
    return upper;
}

Matrix invertUpper(const Matrix& upper) {
    return upper.triangularView<Eigen::Upper>().solve(Matrix::Identity(upper.rows(), upper.cols()));
}

LeastSquaresSolution leastSquares(const Matrix& a, const Vector& b) {
    // Columns of equal length keep the units of x from passing for a lack of rank.
    const Vector norms = a.colwise().norm();
    const Vector shrink = (norms.array() > 0).select(norms.cwiseInverse(), 1.0);
    Eigen::CompleteOrthogonalDecomposition<Matrix> decomposition(Matrix(a * shrink.asDiagonal()));
    if (decomposition.rank() == a.cols()) {
        const Vector scaled = decomposition.solve(b);
        return {.solution = scaled.cwiseProduct(shrink), .rank = a.cols()};
    }
    decomposition.compute(a);
    return {.solution = decomposition.solve(b), .rank = std::min(decomposition.rank(), a.cols() - 1)};
}

}  // namespace credence
