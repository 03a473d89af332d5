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

std::size_t widestInput(const Dataset& data) {
    return std::ranges::max_element(data.inputs, {}, [](const Column& input) { return input.labels.size(); }) -
           data.inputs.begin();
}

/// The input that the method takes as CompactCategories, if any.
std::optional<std::size_t> compactInput(const Dataset& data, const Method& method) {
    constexpr std::size_t fewestCategories = 20;
    const std::size_t widest = widestInput(data);
    return method.traits.takesCompactCategories && data.inputs[widest].labels.size() >= fewestCategories
               ? std::optional(widest)
               : std::nullopt;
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

Index trainingWidth(const Dataset& data, const Method& method) {
    const auto compact = compactInput(data, method);
    return encodedWidth(data) - (compact ? std::ssize(data.inputs[*compact].labels) : 0);
}

std::string widthAdvice(const Dataset& data) {
    const Column& widest = data.inputs[widestInput(data)];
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

Matrix Encoding::cellsOf(const Rows& rows) const {
    Matrix cells(rows.size(), inputs_.size());
    for (Index i = 0; i < cells.cols(); ++i) {
        cells.col(i) = toVector(valuesAt(data_->inputs[i].values, rows));
    }
    return cells;
}

Inputs Encoding::inputs(const Rows& rows) const {
    return encoded(cellsOf(rows));
}

Inputs Encoding::encoded(const Matrix& cells) const {
    return encodedWithout(cells, std::nullopt);
}

Inputs Encoding::encodedWithout(const Matrix& cells, std::optional<std::size_t> omitted) const {
    Inputs x(cells.rows(), width_ - (omitted ? std::ssize(inputs_[*omitted].categories) : 0));
    Index next = 0;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        if (i == omitted) {
            continue;
        }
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

Vector Encoding::targets(const Rows& rows) const {
    Vector y = toVector(valuesAt(data_->y(), rows));
    for (double& value : y) {
        value = classes_.empty() ? target_.standardised(value)
                                 : static_cast<double>(std::ranges::lower_bound(classes_, value) - classes_.begin());
    }
    return y;
}

Examples Encoding::examples(const Rows& rows) const {
    return {inputs(rows), targets(rows), std::ssize(classes_)};
}

Examples Encoding::examplesFor(const Method& method, const Rows& rows) const {
    const std::optional<std::size_t> compact = compactInput(*data_, method);
    if (!compact) {
        return examples(rows);
    }
    const Matrix cells = cellsOf(rows);
    const Numbers& known = inputs_[*compact].categories;
    CompactCategories categories{.count = std::ssize(known),
                                 .ofRow = cells.col(static_cast<Index>(*compact)).unaryExpr([&](double value) {
                                     return static_cast<int>(std::ranges::lower_bound(known, value) - known.begin());
                                 })};
    for (const Input& earlier : std::span(inputs_).first(*compact)) {
        categories.firstColumn += std::max<Index>(1, std::ssize(earlier.categories));
    }
    return {.x = encodedWithout(cells, compact), .y = targets(rows), .categories = std::move(categories)};
}

std::vector<Index> Encoding::numericColumns() const {
    std::vector<Index> columns;
    Index next = 0;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        if (!data_->inputs[i].isText()) {
            columns.push_back(next++);
        }
        next += std::ssize(inputs_[i].categories);
    }
    return columns;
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
