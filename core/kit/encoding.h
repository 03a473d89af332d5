#pragma once

#include "core/data/dataset.h"
#include "core/inference/method.h"

namespace credence {

using Rows = std::vector<std::size_t>;

/// Turns a table's rows into numbers, knowing only the training rows: numeric inputs are standardised, and each of a
/// text input's categories gets a column of 0 and 1.
class Encoding {
public:
    /// `classes` holds the target's values in order, or nothing for regression.
    Encoding(std::shared_ptr<const Dataset> data, const Rows& training, Numbers classes);

    /// A category that training never saw is 0 in all of its input's columns.
    Inputs inputs(const Rows& rows) const;
    /// Likewise for other rows, with a column for each of the data's inputs.
    Inputs encoded(const Matrix& cells) const;
    /// The rows' classes must be known ones.
    Examples examples(const Rows& rows) const;
    /// The same for training rows, in the form that suits the method.
    Examples examplesFor(const Method& method, const Rows& rows) const;
    /// Names the first such category among the rows; empty if there is none.
    std::string unseenCategoryNotice(const Rows& rows) const;

    /// The encoded columns that hold a numeric input.
    std::vector<Index> numericColumns() const;
    const Scaling& target() const { return target_; }
    const Scaling& input(std::size_t index) const { return inputs_[index].scaling; }

private:
    struct Input {
        Scaling scaling;
        Numbers categories;
    };

    Matrix cellsOf(const Rows& rows) const;
    Vector targets(const Rows& rows) const;
    /// Without the columns of the input `omitted`, if there is one.
    Inputs encodedWithout(const Matrix& cells, std::optional<std::size_t> omitted) const;

    std::shared_ptr<const Dataset> data_;
    std::vector<Input> inputs_;
    Index width_ = 0;
    Scaling target_;
    Numbers classes_;
};

/// The most columns that the data's inputs can become. Throws InputError past the limit.
Index encodedWidth(const Dataset& data);
/// How many of those the method's examples have.
Index trainingWidth(const Dataset& data, const Method& method);
/// What makes them many, and how to have fewer: a sentence without its full stop.
std::string widthAdvice(const Dataset& data);

Numbers valuesAt(const Numbers& values, const Rows& rows);

}  // namespace credence
