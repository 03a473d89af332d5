#pragma once

#include "core/base/interval.h"
#include "core/base/value.h"

namespace credence {

inline constexpr std::size_t maxRows = 1'000'000;
inline constexpr int maxPictureSide = 128;

struct Column {
    std::string name;
    Numbers values;
    std::vector<std::string> labels;  ///< If it has any, its values are positions in this list.

    bool dated = false;  ///< Whether its values are decimal years that were read from dates.

    bool isText() const { return !labels.empty(); }
    /// A value as a user would type it.
    std::string textOf(double value) const;
    bool operator==(const Column&) const = default;
};

/// The window on a data set and the scale of its sliders. It is fixed when the data arrive, so editing a point moves
/// neither axes nor sliders.
struct Frame {
    Interval x;
    Interval y;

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

    std::size_t size() const { return target.values.size(); }
    const Numbers& x() const { return inputs.front().values; }
    const Numbers& y() const { return target.values; }
    /// The inputs, and then the target.
    const Column& column(std::size_t index) const { return index < inputs.size() ? inputs[index] : target; }
    Column& column(std::size_t index) { return index < inputs.size() ? inputs[index] : target; }
    /// Whether a plot shows two inputs, and the target as a class.
    bool isPlane() const { return inputs.size() == 2 && target.isText(); }
    bool operator==(const Dataset&) const = default;

    Numbers row(std::size_t index) const;
    void insertRow(std::size_t index, const Numbers& cells);
    void setRow(std::size_t index, const Numbers& cells);
    /// For one input, or none, when `x` is ignored.
    void insert(std::size_t index, double x, double y) {
        insertRow(index, inputs.empty() ? Numbers{y} : Numbers{x, y});
    }
    /// The given rows, in that order. Test rows must come last.
    Dataset select(const std::vector<std::size_t>& rows) const;
};

/// A frame with room for bands and a forecast, or in the plane with room far from the data.
Frame frameAround(const Dataset& data);

}  // namespace credence
