#include "core/math/cholesky.h"

#include <Eigen/Cholesky>

#include "core/base/parallel.h"
#include "core/math/strips.h"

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
    const Index smallStep = n > Strips::depth ? 48 : 24;
    const Index step = n > 600 ? Strips::depth : smallStep;
    const Index smallPiece = n > 300 ? 48 : n;
    const Index piece = n > 600 ? step : smallPiece;  // a small matrix is not worth waking a thread for
    bool sound = factorise(a.topLeftCorner(step, step), leastPivot);
    for (Index k = 0; sound && k + step < n; k += step) {
        const Index rest = n - k - step;
        auto corner = a.bottomRightCorner(rest, rest);
        Strips panel(rest, step);
        parallelBlocks(rest, piece, [&](Index first, Index count) {
            auto rows = a.block(k + step + first, k, count, step);
            panel.takeRows(rows, first);
            panel.solveRows(a.block(k, k, step, step), first, count);
            panel.giveRows(rows, first);
        });
        parallelBlocks(rest, piece, [&](Index first, Index count) {
            panel.addLowerProduct(-1, panel, corner, first, count);
            // The next diagonal block is ready now, so no thread need wait for it.
            if (const Index next = std::min(step, rest); first == 0) {
                sound = factorise(corner.topLeftCorner(next, next), leastPivot);
            }
        });
    }
    return sound;
}

void requireFinite(double sum) {
    if (!std::isfinite(sum)) {
        throw NumericalError("The covariance overflows: bring the parameters nearer to the data's scale.");
    }
}

}  // namespace

Cholesky::Cholesky(Matrix matrix, double scale, double leastJitter) : factor_(std::move(matrix)), jitter_(leastJitter) {
    const Vector diagonal = factor_.diagonal();
    requireFinite(diagonal.sum() + scale);
    scale = std::max(scale, 1e-280);
    const double leastPivot = static_cast<double>(factor_.rows()) * std::numeric_limits<double>::epsilon() * scale;
    while (jitter_ <= 1e-3 * scale) {
        factor_.diagonal() = diagonal.array() + jitter_;
        if (factorise(factor_, leastPivot)) {
            return;
        }
        factor_.triangularView<Eigen::StrictlyLower>() = factor_.transpose();
        factor_.diagonal() = diagonal;
        requireFinite(factor_.sum());  // off the diagonal, such an entry spoils a pivot and so comes here
        jitter_ = std::max(10 * jitter_, 1e-15 * scale);
    }
    throw NumericalError("The covariance is not positive definite, even with jitter: raise the noise.");
}

double Cholesky::logDeterminant() const {
    return 2 * factor_.diagonal().array().log().sum();
}

Matrix Cholesky::solveLower(Matrix right) const {
    if (right.size() == 0) {
        return right;
    }
    if (right.cols() == 1) {
        factor_.triangularView<Eigen::Lower>().solveInPlace(right.col(0));
        return right;
    }
    // Against a small factor, few rows at a time stay in the cache. A large one is packed for each lot of them.
    const bool small = factor_.rows() <= 256;
    Strips rows(std::min(right.cols(), (small ? 1 : 10) * Strips::multiple), factor_.rows());
    for (Index first = 0; first < right.cols(); first += rows.rows()) {
        auto columns = right.middleCols(first, std::min(rows.rows(), right.cols() - first));
        rows.takeColumns(columns);
        small ? rows.solveRows(factor_, 0, columns.cols()) : rows.solve(factor_);
        rows.giveColumns(columns);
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
    // A⁻¹ = U Uᵀ for U = L⁻ᵀ.
    const Index n = factor_.rows();
    Strips root = Strips::identity(n);
    root.solve(factor_);
    Matrix result = roomFor(n, n);
    parallelBlocks(n, 2 * Strips::multiple, [&](Index first, Index count) {
        result.block(first, first, n - first, count).setZero();
        root.addLowerProduct(1, root, result, first, count);
        mirrorColumns(result, first, count);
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
