#pragma once

#include <string>
#include <vector>

#include "core/base/interval.h"
#include "core/base/value.h"

namespace credence {

inline constexpr std::size_t maxRows = 1'000'000;

struct Column {
    std::string name;
    Numbers values;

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
    std::string source;  ///< The file's name or the credit; empty for generated points.

    std::size_t size() const { return target.values.size(); }
    const Numbers& x() const { return inputs.front().values; }
    const Numbers& y() const { return target.values; }
    bool operator==(const Dataset&) const = default;

    /// `x` is ignored if there is no input.
    void insert(std::size_t row, double x, double y);
    void set(std::size_t row, double x, double y);
    /// The given rows, in that order.
    Dataset select(const std::vector<std::size_t>& rows) const;
};

/// A frame with room for bands above and below, and for a forecast on the right.
Frame frameAround(const Dataset& data);

}  // namespace credence
