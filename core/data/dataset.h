#pragma once

#include "core/base/interval.h"
#include "core/base/picture_set.h"

namespace credence {

inline constexpr std::size_t maxRows = 1'000'000;
inline constexpr int maxPictureSide = 128;

struct Column {
    std::string name;
    Numbers values;
    std::vector<std::string> labels;  ///< If it has any, its values are positions in this list.

    bool dated = false;  ///< Whether its values were read from dates, and are years as calendar.h counts them.

    /// Empty, or each cell as it was written. A numeric column keeps these if a formula may take it as categories and
    /// its numbers would not give them back, as with 01 and 001. A cell that is no number has the value `missing`.
    std::vector<std::string> texts;
    bool labelsInOrder = false;  ///< Whether the labels' own order is the right one to show, and not the alphabet's.

    /// In a table that keeps its gaps, a missing number is this, and a missing category the empty label.
    static constexpr double missing = -largestValue;

    bool isText() const { return !labels.empty(); }
    bool isMissing(double value) const {
        return isText() ? labels[static_cast<std::size_t>(value)].empty() : value == missing;
    }
    /// A value as a user would type it.
    std::string textOf(double value) const;
    /// A row's cell as it was written, if that is kept.
    std::string textAt(std::size_t row) const { return texts.empty() ? textOf(values.at(row)) : texts.at(row); }
    /// The first row of a numeric column whose cell is neither a number nor missing.
    std::optional<std::size_t> firstNonNumber() const;
    bool operator==(const Column&) const = default;
};

/// The window on a data set and the scale of its sliders. It is fixed when the data arrive, so editing a point moves
/// neither axes nor sliders.
struct Frame {
    Interval x;
    Interval y;
    std::optional<Interval> second;  ///< Of the second input, where a lab plots a value over several.

    bool operator==(const Frame&) const = default;
};

struct Dataset {
    std::vector<Column> inputs;
    Column target;
    Frame frame;
    std::string source;                 ///< The file's name or the credit; empty for generated points.
    std::vector<std::string> rowNames;  ///< Empty, or what identifies each row in its file.
    std::size_t testRows = 0;           ///< So many rows at the end came from a test file.
    Pixels picture;                     ///< If there is one, the rows are scribbles on it.
    Column errors;  ///< If it has a name: each target's known standard deviation, which is 0 for an added row.

    std::shared_ptr<const PictureSet> pictures;  ///< If there are any, they are the data, and there are no rows.

    bool hasErrors() const { return !errors.name.empty(); }

    std::size_t size() const { return target.values.size(); }
    const Numbers& x() const { return inputs.front().values; }
    const Numbers& y() const { return target.values; }
    /// The inputs, and then the target.
    const Column& column(std::size_t index) const { return index < inputs.size() ? inputs[index] : target; }
    Column& column(std::size_t index) { return index < inputs.size() ? inputs[index] : target; }
    /// Whether a plot shows two inputs, and the target as a class.
    bool isPlane() const { return inputs.size() == 2 && target.isText(); }
    bool operator==(const Dataset& other) const;

    Numbers row(std::size_t index) const;
    void insertRow(std::size_t index, const Numbers& cells);
    void setRow(std::size_t index, const Numbers& cells);
    /// For one input, or none, when `x` is ignored.
    void insert(std::size_t index, double x, double y) {
        insertRow(index, inputs.empty() ? Numbers{y} : Numbers{x, y});
    }
    /// The rows that lack no value, without the numeric inputs that have a cell that is no number.
    Dataset withoutGaps() const;
    /// The given rows, in that order. Test rows must come last.
    Dataset select(const std::vector<std::size_t>& rows) const;
};

/// A fault of one row, for a caller that may know the row's line in a file.
class RowError : public InputError {
public:
    RowError(std::size_t index, const std::string& why)
        : InputError(fmt::format("Row {} of the data {}", index + 1, why)), row(index), fault(why) {}
    std::string atLine(const std::string& file, std::size_t line) const {
        return fmt::format("In {}, line {} {}", inQuotes(file), line, fault);
    }

    std::size_t row;
    std::string fault;  ///< The end of a sentence that begins with the row.
};

/// The name of a target of two labels, once they have become 0 and 1.
inline std::string yesOrNoName(const std::string& name, const std::string& yes) {
    return fmt::format("{} ({} = 1)", name, yes);
}
inline bool wasYesOrNo(const Column& target) {
    return target.name.ends_with(" = 1)");
}

/// Whether it is a name such as `rownames`, which R and pandas give to the names of the rows.
bool isRowNamesHeading(std::string_view name);

Dataset pictureData(std::shared_ptr<const PictureSet> pictures, std::string source);

/// A frame with room for bands and a forecast, or in the plane with room far from the data.
Frame frameAround(const Dataset& data);

}  // namespace credence
