#pragma once

#include "core/base/picture_set.h"

namespace credence {

inline constexpr std::int64_t maxDecodedPixels = 50'000'000;

/// A picture from a file: upright, on white, and small.
struct DecodedPicture {
    Pixels pixels;  ///< With no width if the file could not be read.
    /// For a 16-bit file, the fewest of 8, 10, 12, 14 and 16 bits that hold its values, which white stands for. It is
    /// 0 for any other file.
    int bits = 0;

    /// As it looks if white stands for the largest value of so many bits, or of its own if that is more.
    Pixels onScaleOf(int commonBits) const;
};

/// Throws InputError if the picture has more than `maxDecodedPixels`.
void checkPixelCount(const std::string& name, int width, int height);

/// Shrinks a picture as its rows are decoded. Each new pixel is the mean of the area that it covers, so fine detail
/// leaves no false pattern, and every front end gets the same values.
class PictureShrinker {
public:
    /// Neither side will be over `longest`.
    PictureShrinker(int width, int height, int longest);

    /// Whole rows from the top, as red, green, blue and opacity. The colours are not multiplied by the opacity.
    void addRows(std::span<const std::uint8_t> rgba);
    void addRows(std::span<const std::uint16_t> rgba);

    /// `orientation` is EXIF's, from 1 to 8.
    DecodedPicture finish(int orientation) const;

private:
    /// The sums over an area of each colour times the opacity, and then of the opacity.
    using Sums = std::array<double, 4>;

    template <typename Sample>
    void add(std::span<const Sample> rgba);

    PictureShape original_;
    PictureShape small_;
    std::vector<Sums> sums_;
    int nextRow_ = 0;
    bool isDeep_ = false;
    int brightest_ = 0;
};

}  // namespace credence
