#include "core/math/contours.h"

namespace credence {

Matrix contourSegments(const Matrix& values, double level) {
    constexpr std::array<std::pair<Index, Index>, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    std::vector<double> coordinates;
    for (Index column = 0; column + 1 < values.cols(); ++column) {
        for (Index row = 0; row + 1 < values.rows(); ++row) {
            if (!values.block<2, 2>(row, column).allFinite()) {
                continue;
            }
            int crossings = 0;
            for (std::size_t edge = 0; edge < 4; ++edge) {
                const auto [i0, j0] = corners[edge];
                const auto [i1, j1] = corners[edge + 1];
                const double from = values(row + i0, column + j0);
                const double to = values(row + i1, column + j1);
                if ((from < level) == (to < level)) {
                    continue;
                }
                const double t = (level - from) / (to - from);
                coordinates.insert(coordinates.end(),
                                   {std::lerp(row + i0, row + i1, t), std::lerp(column + j0, column + j1, t)});
                if (++crossings % 2 == 0) {
                    coordinates.insert(coordinates.end(), {NAN, NAN});
                }
            }
        }
    }
    return Eigen::Map<const Matrix>(coordinates.data(), 2, std::ssize(coordinates) / 2).transpose();
}

std::vector<std::pair<Index, Index>> localMaxima(const Matrix& values) {
    std::vector<std::pair<Index, Index>> maxima;
    for (Index column = 1; column + 1 < values.cols(); ++column) {
        for (Index row = 1; row + 1 < values.rows(); ++row) {
            if ((values.block<3, 3>(row - 1, column - 1).array() < values(row, column)).count() == 8) {
                maxima.emplace_back(row, column);
            }
        }
    }
    std::ranges::stable_sort(maxima, std::greater<>(), [&](auto at) { return values(at.first, at.second); });
    return maxima;
}

}  // namespace credence
