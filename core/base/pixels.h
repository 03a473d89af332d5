#pragma once

#include <cstdint>
#include <vector>

namespace credence {

/// A small colour image.
struct Pixels {
    int width = 0;
    std::vector<std::uint8_t> rgb;  ///< Row by row from the top.

    int height() const { return width == 0 ? 0 : static_cast<int>(rgb.size()) / (3 * width); }
    bool operator==(const Pixels&) const = default;
};

}  // namespace credence
