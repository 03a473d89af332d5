#include "core/math/cholesky.h"

#include <limits>

#include <Eigen/Cholesky>

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace credence {
namespace {

constexpr Index blockSize = 256;

/// Factorises the lower triangle in place, in blocks, so that a large matrix uses every core and can be cancelled.
bool factorise(Matrix& a, double leastPivot) {
    const Index n = a.rows();
    for (Index k = 0; k < n; k += blockSize) {
        const Index width = std::min(blockSize, n - k);
        const Index below = k + width;
        Eigen::Ref<Matrix> corner = a.block(k, k, width, width);
        const Eigen::LLT<Eigen::Ref<Matrix>> llt(corner);
        // Eigen reports success on NaN; the comparison does not.
        if (llt.info() != Eigen::Success || !(corner.diagonal().array().square() > leastPivot).all()) {
            return false;
        }
        parallelBlocks(n - below, blockSize, [&](Index start, Index length) {
            llt.matrixU().solveInPlace<Eigen::OnTheRight>(a.block(below + start, k, length, width));
        });
        parallelBlocks(n - below, blockSize, [&](Index start, Index length) {
            const Index top = below + start;
            const Index rest = n - top - length;
            const auto rows = a.block(top, k, length, width);
            a.block(top, top, length, length).selfadjointView<Eigen::Lower>().rankUpdate(rows, -1);
            a.block(top + length, top, rest, length).noalias() -=
                a.block(top + length, k, rest, width) * rows.transpose();
        });
    }
    return true;
}

}  // namespace

Cholesky::Cholesky(Matrix matrix, double scale, double leastJitter) : factor_(std::move(matrix)), jitter_(leastJitter) {
    if (!factor_.allFinite() || !std::isfinite(scale)) {
        throw NumericalError("The covariance overflows: bring the parameters nearer to the data's scale.");
    }
    scale = std::max(scale, 1e-280);
    const Vector diagonal = factor_.diagonal();
    const double leastPivot = static_cast<double>(factor_.rows()) * std::numeric_limits<double>::epsilon() * scale;
    while (jitter_ <= 1e-3 * scale) {
        factor_.diagonal() = diagonal.array() + jitter_;
        if (factorise(factor_, leastPivot)) {
            return;
        }
        factor_.triangularView<Eigen::StrictlyLower>() = factor_.transpose();
        jitter_ = std::max(10 * jitter_, 1e-15 * scale);
    }
    throw NumericalError("The covariance is not positive definite, even with jitter: raise the noise.");
}

double Cholesky::logDeterminant() const {
    return 2 * factor_.diagonal().array().log().sum();
}

Matrix Cholesky::solveLower(Matrix right) const {
    if (right.size() > 0) {
        factor_.triangularView<Eigen::Lower>().solveInPlace(right);
    }
    return right;
}

Matrix Cholesky::solveUpper(Matrix right) const {
    if (right.size() > 0) {
        factor_.transpose().triangularView<Eigen::Upper>().solveInPlace(right);
    }
    return right;
}

Matrix Cholesky::solve(Matrix right) const {
    return solveUpper(solveLower(std::move(right)));
}

Matrix Cholesky::timesLower(const Matrix& right) const {
    return right.size() > 0 ? Matrix(factor_.triangularView<Eigen::Lower>() * right) : right;
}

Matrix Cholesky::inverse() const {
    const Index n = factor_.rows();
    Matrix result(n, n);
    // From the diagonal down, a block of columns of the inverse depends only on the trailing corner of L.
    parallelBlocks(n, 64, [&](Index start, Index length) {
        const auto corner = factor_.bottomRightCorner(n - start, n - start);
        Matrix columns = Matrix::Identity(n - start, length);
        corner.triangularView<Eigen::Lower>().solveInPlace(columns);
        corner.transpose().triangularView<Eigen::Upper>().solveInPlace(columns);
        result.block(start, start, n - start, length) = columns;
    });
    result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
    return result;
}

}  // namespace credence
