#pragma once

#include "core/base/value.h"

namespace credence {

struct PictureShape {
    int width = 0;
    int height = 0;
    int channels = 1;  ///< 1 for grey, or 3.

    std::ptrdiff_t pixels() const { return std::ptrdiff_t{width} * height; }
    std::ptrdiff_t size() const { return pixels() * channels; }
    bool operator==(const PictureShape&) const = default;
};

/// Labelled pictures of one shape, a byte to a value. Those for testing come last.
struct PictureSet {
    static constexpr std::uint8_t unlabelled = 255;

    PictureShape shape;
    std::vector<std::uint8_t> values;  ///< Picture by picture, row by row from the top, and pixel by pixel.
    std::vector<std::uint8_t> labels;  ///< A place among `classes`, for each picture or for each pixel.
    std::vector<std::string> classes;
    bool hasMasks = false;
    std::ptrdiff_t testCount = 0;
    int sourceBits = 0;  ///< If some came from 16-bit files: how many of those bits span black to white.

    std::ptrdiff_t size() const { return std::ssize(values) / shape.size(); }
    std::ptrdiff_t trainingCount() const { return size() - testCount; }
    std::ptrdiff_t labelsEach() const { return hasMasks ? shape.pixels() : 1; }
    std::span<const std::uint8_t> picture(std::ptrdiff_t index) const {
        return std::span(values).subspan(index * shape.size(), shape.size());
    }
    std::span<const std::uint8_t> labelsOf(std::ptrdiff_t index) const {
        return std::span(labels).subspan(index * labelsEach(), labelsEach());
    }
    Pixels pixels(std::ptrdiff_t index) const;
    /// Appends its values, as fitted() gives them.
    void add(const Pixels& pixels);
    bool operator==(const PictureSet&) const = default;
};

Pixels pixelsFrom(std::span<const std::uint8_t> values, PictureShape shape);

/// The values of a picture in another shape. It keeps its proportions, and its edges repeat outwards to fill the rest.
std::vector<std::uint8_t> fitted(const Pixels& pixels, PictureShape shape);

/// Two hexadecimal digits to a byte, and back; nothing if the text is not that.
std::string hexOf(std::span<const std::uint8_t> bytes);
std::optional<std::vector<std::uint8_t>> bytesOfHex(std::string_view text);

/// With the same proportions, and no side over `longest`.
PictureShape shrunk(PictureShape shape, int longest);

}  // namespace credence
