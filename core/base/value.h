#pragma once

#include "core/base/basics.h"

namespace credence {

/// A parameter's value. Whole numbers are doubles too.
using Value = std::variant<bool, double, std::string, Numbers>;
using Parameters = std::map<std::string, Value, std::less<>>;

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct TrainingProgress {
    int done = 0;
    int total = 0;

    bool operator==(const TrainingProgress&) const = default;
};

/// A small colour image.
struct Pixels {
    int width = 0;
    std::vector<std::uint8_t> rgb;  ///< Row by row from the top.

    int height() const { return width == 0 ? 0 : static_cast<int>(rgb.size()) / (3 * width); }
    bool operator==(const Pixels&) const = default;
};

}  // namespace credence
