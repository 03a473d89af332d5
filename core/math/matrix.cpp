#include "core/math/matrix.h"

#include <bit>

namespace credence {

std::vector<Index> coarseToFine(Index count) {
    std::vector<Index> order(std::min<Index>(count, 1), 0);
    for (auto stride = static_cast<Index>(std::bit_floor<std::size_t>(count)); stride > 0; stride /= 2) {
        for (Index i = stride; i < count; i += 2 * stride) {
            order.push_back(i);
        }
    }
    return order;
}

Matrix product(const Matrix& a, const Matrix& b) {
    return a * b;
}

Matrix transposeProduct(const Matrix& a, const Matrix& b) {
    return a.transpose() * b;
}

Matrix gram(const Matrix& a) {
    Matrix result = Matrix::Zero(a.cols(), a.cols());
    if (a.size() > 0) {
        result.selfadjointView<Eigen::Lower>().rankUpdate(a.transpose());
        result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
    }
    return result;
}

}  // namespace credence
