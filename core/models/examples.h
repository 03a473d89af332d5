#pragma once

#include "core/base/interval.h"
#include "core/base/picture_set.h"
#include "core/math/matrix.h"
#include "core/math/statistics.h"

namespace credence {

/// An input with many categories, kept as each row's category in place of a column of 0 and 1 for each category.
struct CompactCategories {
    Index firstColumn = 0;  ///< Where those columns stand among the inputs at which a model predicts.
    Index count = 0;        ///< 0 if there is no such input.
    Eigen::VectorXi ofRow;
};

/// Rows to learn from.
struct Examples {
    Inputs x;
    Vector y;           ///< A value, or a class from 0.
    Index classes = 0;  ///< 0 for regression.
    Vector errors;      ///< Empty, or each value's known standard deviation. Only networks use them.
    /// If set, x's one column numbers these, which stay bytes and are never copied. Only networks take them.
    std::shared_ptr<const PictureSet> pictures;
    CompactCategories categories;  ///< x lacks their columns. Only a method with `takesCompactCategories` gets any.

    /// The set's training pictures.
    static Examples of(const std::shared_ptr<const PictureSet>& set) {
        const Index count = set->trainingCount();
        Examples examples{Inputs(count, 1), Vector(count), std::ssize(set->classes), {}, set};
        for (Index i = 0; i < count; ++i) {
            examples.x(i, 0) = static_cast<double>(i);
            examples.y[i] = set->labelsOf(i).front();
        }
        return examples;
    }

    Index size() const { return y.size(); }
    Examples select(const std::vector<std::size_t>& rows) const {
        Examples chosen{x(rows, everything), y(rows), classes, errors.size() > 0 ? Vector(errors(rows)) : Vector(),
                        pictures};
        if (categories.count > 0) {
            chosen.categories = {categories.firstColumn, categories.count, categories.ofRow(rows)};
        }
        return chosen;
    }
    /// At most `count` rows, picked at random but always the same.
    Examples sampled(Index count) const { return select(sampleRows(size(), count)); }
};

/// `side` × `side` places, row by row from the lowest y.
inline Inputs gridOver(Interval x, Interval y, int side) {
    Inputs grid(side * side, 2);
    grid.col(0) = toVector(evenGrid(x, side)).replicate(side, 1);
    grid.col(1) = toVector(evenGrid(y, side)).transpose().replicate(side, 1).reshaped();
    return grid;
}

}  // namespace credence
