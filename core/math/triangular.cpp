#include "core/math/triangular.h"

#include "core/math/lanes.h"

namespace credence {

namespace {

using Doubles = Lanes<double>;
constexpr Index perRegister = Doubles::count;

/// Right-hand sides are solved side by side, in strips three registers wide.
constexpr Index stripWidth = 3 * perRegister;
using Strip = Eigen::Matrix<double, stripWidth, Eigen::Dynamic>;

/// Above this size, most of the work goes to a general product.
constexpr Index largestDirect = 256;

/// Forward substitution for the unknowns first … first + Count − 1.
template <int Count>
void substitute(const Eigen::Ref<const Matrix>& factor, Index first, Strip& strip) {
    std::array<std::array<Doubles, 3>, Count> sums;
    double* const unknowns = &strip(0, first);
    unrolled<Count>([&](int i) {
        unrolled<3>([&](int part) { sums[i][part] = Doubles::load(unknowns + i * stripWidth + part * perRegister); });
    });
    const Index stride = factor.outerStride();
    const double* column = factor.data() + first;
    for (const double* known = strip.data(); known != unknowns; known += stripWidth, column += stride) {
        const std::array solved{Doubles::load(known), Doubles::load(known + perRegister),
                                Doubles::load(known + 2 * perRegister)};
        unrolled<Count>([&](int i) {
            unrolled<3>([&](int part) { sums[i][part].subtractProduct(Doubles::all(column[i]), solved[part]); });
        });
    }
    unrolled<Count>([&](int i) {
        const Doubles inverse = Doubles::all(1 / column[i * stride + i]);
        unrolled<3>([&](int part) {
            sums[i][part] = sums[i][part] * inverse;
            sums[i][part].store(unknowns + i * stripWidth + part * perRegister);
            unrolled<Count>([&](int later) {
                if (later > i) {
                    sums[later][part].subtractProduct(Doubles::all(column[i * stride + later]), sums[i][part]);
                }
            });
        });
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
