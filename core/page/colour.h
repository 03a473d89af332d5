#pragma once

#include "core/base/basics.h"

namespace credence {

struct Colour {
    constexpr Colour(std::uint32_t hex = 0) : rgb(hex) {}

    /// Red, green and blue, each from 0 to 255.
    std::array<std::uint32_t, 3> channels() const { return {rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U}; }

    bool operator==(const Colour&) const = default;

    std::uint32_t rgb;  ///< 0xRRGGBB
    double alpha = 1;
};

/// `share` of `b` in `a`.
Colour mixed(Colour a, Colour b, double share);
Colour withAlpha(Colour colour, double alpha);
/// 256 colours from one to the other, in even steps of Oklab lightness.
std::array<Colour, 256> rampBetween(Colour from, Colour to);

}  // namespace credence
