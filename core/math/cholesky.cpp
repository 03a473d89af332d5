#include "core/math/cholesky.h"

#include <Eigen/Cholesky>

#include "core/base/parallel.h"
#include "core/math/triangular.h"

namespace credence {
namespace {

/// Factorises the lower triangle in place, in blocks, so that a large matrix uses every core and can be cancelled.
bool factorise(Eigen::Ref<Matrix> a, double leastPivot) {
    const Index n = a.rows();
    if (n <= 24) {
        const Eigen::LLT<Eigen::Ref<Matrix>> llt(a);
        // Eigen reports success on NaN; the comparison does not.
        return llt.info() == Eigen::Success && (a.diagonal().array().square() > leastPivot).all();
    }
    const Index step = n > 600 ? 192 : n > 96 ? 48 : 24;
    for (Index k = 0; k < n; k += step) {
        const Index width = std::min(step, n - k);
        const Index below = k + width;
        const Index piece = n > 300 ? 192 : n;  // a small matrix is not worth waking a thread for
        if (!factorise(a.block(k, k, width, width), leastPivot)) {
            return false;
        }
        parallelBlocks(n - below, piece, [&](Index start, Index length) {
            solveRowsInPlace(a.block(k, k, width, width), a.block(below + start, k, length, width));
        });
        parallelBlocks(n - below, piece, [&](Index start, Index length) {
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
    // A sum is not finite if any term is not, and is much quicker to take than a test of each.
    if (!std::isfinite(factor_.sum() + scale)) {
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
        solveLowerInPlace(factor_, right);
    }
    return right;
}

Matrix Cholesky::solveUpper(Matrix right) const {
    if (right.cols() == 1) {
        factor_.transpose().triangularView<Eigen::Upper>().solveInPlace(right.col(0));
    } else if (right.size() > 0) {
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
    // A⁻¹ = Mᵀ M for M = L⁻¹. From the diagonal down, a block of columns of either depends only on the trailing corner.
    constexpr Index width = 48;
    const Index n = factor_.rows();
    Matrix result(n, n);
    Matrix root = Matrix::Identity(n, n);
    parallelBlocks(n, width, [&](Index start, Index length) {
        solveLowerInPlace(factor_.bottomRightCorner(n - start, n - start), root.block(start, start, n - start, length));
    });
    parallelBlocks(n, width, [&](Index start, Index length) {
        const Index end = start + length;
        result.block(0, start, end, length).noalias() =
            root.bottomLeftCorner(n - start, end).transpose() * root.block(start, start, n - start, length);
        result.block(start, 0, length, start) = result.block(0, start, start, length).transpose();
    });
    return result;
}

bool Cholesky::extend(const Vector& column, double scale) {
    const Index n = factor_.rows();
    const Vector row = solveLower(column.head(n));
    const double pivot = column[n] - row.squaredNorm();
    if (jitter_ > 0 || !(pivot > 1e-8 * scale)) {
        return false;
    }
    factor_.conservativeResize(n + 1, n + 1);
    factor_.col(n) = column;
    factor_.row(n) << row.transpose(), std::sqrt(pivot);
    return true;
}

}  // namespace credence
