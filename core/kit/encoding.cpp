#include "core/kit/encoding.h"

#include "core/base/option_names.h"
#include "core/data/data_schema.h"

namespace credence {
namespace {

std::size_t columnsNeeded(const Dataset& data) {
    std::size_t width = 0;
    for (const Column& input : data.inputs) {
        width += std::max<std::size_t>(1, input.labels.size());
    }
    return width;
}

}  // namespace

Numbers valuesAt(const Numbers& values, const Rows& rows) {
    return transformed(rows, [&](std::size_t row) { return values[row]; });
}

Index encodedWidth(const Dataset& data) {
    const std::size_t width = columnsNeeded(data);
    if (width > 4096) {
        throw InputError(fmt::format("The limit is 4,096 inputs, with one for each category. {}.", widthAdvice(data)),
                         ErrorCode::PastLimit);
    }
    return static_cast<Index>(width);
}

std::string widthAdvice(const Dataset& data) {
    const Column& widest =
        *std::ranges::max_element(data.inputs, {}, [](const Column& input) { return input.labels.size(); });
    const std::size_t width = columnsNeeded(data);
    if (10 * widest.labels.size() < width) {
        return worded("There are {}: choose fewer with [--x]", counted(width, "input"));
    }
    return worded("Column {} has {} categories, and each is an input: leave it out with [--x]", inQuotes(widest.name),
                  withThousands(widest.labels.size()));
}

Encoding::Encoding(std::shared_ptr<const Dataset> data, const Rows& training, Numbers classes)
    : data_(std::move(data)),
      target_(classes.empty() ? standardScaling(valuesAt(data_->y(), training)) : Scaling{}),
      classes_(std::move(classes)) {
    for (const Column& column : data_->inputs) {
        const Numbers values = valuesAt(column.values, training);
        inputs_.push_back(column.isText() ? Input{.categories = distinctValues(values)}
                                          : Input{standardScaling(values)});
        width_ += column.isText() ? std::ssize(inputs_.back().categories) : 1;
    }
}

Inputs Encoding::inputs(const Rows& rows) const {
    Matrix cells(rows.size(), inputs_.size());
    for (Index i = 0; i < cells.cols(); ++i) {
        cells.col(i) = toVector(valuesAt(data_->inputs[i].values, rows));
    }
    return encoded(cells);
}

Inputs Encoding::encoded(const Matrix& cells) const {
    Inputs x(cells.rows(), width_);
    Index next = 0;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        const Eigen::ArrayXd values = cells.col(static_cast<Index>(i));
        for (const double category : inputs_[i].categories) {
            x.col(next++) = (values == category).cast<double>();
        }
        // Networks compute in single precision, and this far out the exact distance no longer matters.
        if (!data_->inputs[i].isText()) {
            x.col(next++) = ((values - input(i).shift) / input(i).scale).max(-1e6).min(1e6);
        }
    }
    return x;
}

Examples Encoding::examples(const Rows& rows) const {
    Vector y = toVector(valuesAt(data_->y(), rows));
    for (double& value : y) {
        value = classes_.empty() ? target_.standardised(value)
                                 : static_cast<double>(std::ranges::lower_bound(classes_, value) - classes_.begin());
    }
    return {inputs(rows), y, std::ssize(classes_)};
}

std::string Encoding::unseenCategoryNotice(const Rows& rows) const {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        const Column& column = data_->inputs[i];
        for (const double value : column.isText() ? valuesAt(column.values, rows) : Numbers{}) {
            if (!std::ranges::binary_search(inputs_[i].categories, value)) {
                return fmt::format(
                    "Column {} has {} in a test row but in no training row, so it counts as none of the categories.",
                    inQuotes(column.name), inQuotes(column.textOf(value)));
            }
        }
    }
    return {};
}

}  // namespace credence
