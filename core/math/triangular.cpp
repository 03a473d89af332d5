#include "core/math/triangular.h"

#include <array>

#include "core/math/lanes.h"

namespace credence {

namespace {

using Doubles = Lanes<double>;

/// Right-hand sides are solved side by side, in strips three registers wide.
constexpr Index stripWidth = 3 * Doubles::count;
using Strip = Eigen::Matrix<double, stripWidth, Eigen::Dynamic>;

/// Above this size, most of the work goes to a general product.
constexpr Index largestDirect = 256;

/// Forward substitution for the unknowns first … first + Count − 1.
template <int Count>
[[gnu::flatten]] void substitute(const Eigen::Ref<const Matrix>& factor, Index first, Strip& strip) {
    std::array<std::array<Doubles, 3>, Count> sums;
    unrolled<Count>([&](int i) { sums[i].fill(Doubles::all(0)); });
    const auto take = [&](Index known, int from) {
        const double* column = factor.data() + known * factor.outerStride() + first;
        std::array<Doubles, 3> solved;
        unrolled<3>([&](int part) { solved[part] = Doubles::load(&strip(part * Doubles::count, known)); });
        unrolled<Count>([&](int i) {
            if (i >= from) {
                unrolled<3>([&](int part) { sums[i][part].addProduct(Doubles::all(column[i]), solved[part]); });
            }
        });
    };
    for (Index known = 0; known < first; ++known) {
        take(known, 0);
    }
    unrolled<Count>([&](int i) {
        unrolled<3>([&](int part) {
            double* place = &strip(part * Doubles::count, first + i);
            Doubles rest = Doubles::load(place);
            rest.addProduct(Doubles::all(-1), sums[i][part]);
            (rest * Doubles::all(1 / factor(first + i, first + i))).store(place);
        });
        take(first + i, i + 1);
    });
}

/// `rows` has a right-hand side in each row.
template <typename Rows>
void solveByStrips(const Eigen::Ref<const Matrix>& factor, Rows rows) {
    const Index size = factor.rows();
    Strip strip = Strip::Zero(stripWidth, size);
    for (Index top = 0; top < rows.rows(); top += stripWidth) {
        const Index height = std::min(stripWidth, rows.rows() - top);
        strip.topRows(height) = rows.middleRows(top, height);
        Index first = 0;
        for (; first + 4 <= size; first += 4) {
            substitute<4>(factor, first, strip);
        }
        for (; first < size; ++first) {
            substitute<1>(factor, first, strip);
        }
        rows.middleRows(top, height) = strip.topRows(height);
    }
}

}  // namespace

void solveLowerInPlace(const Eigen::Ref<const Matrix>& factor, Eigen::Ref<Matrix> right) {
    const Index size = factor.rows();
    if (right.cols() == 1) {
        factor.triangularView<Eigen::Lower>().solveInPlace(right.col(0));
    } else if (size <= largestDirect) {
        solveByStrips(factor, right.transpose());
    } else {
        const Index half = size / 16 * 8;
        solveLowerInPlace(factor.topLeftCorner(half, half), right.topRows(half));
        right.bottomRows(size - half).noalias() -= factor.bottomLeftCorner(size - half, half) * right.topRows(half);
        solveLowerInPlace(factor.bottomRightCorner(size - half, size - half), right.bottomRows(size - half));
    }
}

void solveRowsInPlace(const Eigen::Ref<const Matrix>& factor, Eigen::Ref<Matrix> rows) {
    solveByStrips(factor, rows.middleRows(0, rows.rows()));
}

}  // namespace credence
