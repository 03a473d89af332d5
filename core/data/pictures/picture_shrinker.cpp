#include "core/data/pictures/picture_shrinker.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

double largestOfBits(int bits) {
    return std::ldexp(1.0, bits) - 1;
}

/// Where an old pixel falls along one axis: a share in one new pixel, and the rest in the next.
struct Overlap {
    int first = 0;
    double share = 1;
};

Overlap overlapOf(int old, int oldSize, int newSize) {
    // In these units an old pixel is newSize long and a new one is oldSize long, so every edge is a whole number.
    const std::int64_t start = std::int64_t{old} * newSize;
    const std::int64_t first = start / oldSize;
    return {static_cast<int>(first), std::min(1.0, static_cast<double>((first + 1) * oldSize - start) / newSize)};
}

void addShare(std::array<double, 4>& sums, const std::array<double, 4>& more, double share) {
    for (std::size_t channel = 0; channel < sums.size(); ++channel) {
        sums[channel] += share * more[channel];
    }
}

/// EXIF's orientations 5 to 8 exchange rows and columns. Besides that, some reverse the stored rows or columns.
Pixels upright(const Pixels& stored, int orientation) {
    const bool transposed = orientation >= 5;
    const bool rightToLeft = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool bottomToTop = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const int height = stored.height();
    Pixels turned{.width = transposed ? height : stored.width, .rgb = stored.rgb};
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < stored.width; ++column) {
            const std::ptrdiff_t x = rightToLeft ? stored.width - 1 - column : column;
            const std::ptrdiff_t y = bottomToTop ? height - 1 - row : row;
            std::copy_n(stored.rgb.begin() + 3 * (std::ptrdiff_t{row} * stored.width + column), 3,
                        turned.rgb.begin() + 3 * (transposed ? x * turned.width + y : y * turned.width + x));
        }
    }
    return turned;
}

}  // namespace

Pixels DecodedPicture::onScaleOf(int commonBits) const {
    if (bits == 0 || commonBits <= bits) {
        return pixels;
    }
    const double factor = largestOfBits(bits) / largestOfBits(commonBits);
    return {pixels.width, transformed(pixels.rgb, [&](std::uint8_t value) {
                return static_cast<std::uint8_t>(std::lround(factor * value));
            })};
}

void checkPixelCount(const std::string& name, int width, int height) {
    if (std::int64_t{width} * height > maxDecodedPixels) {
        throw InputError(inQuotes(name) + " has more than the limit of 50 million pixels. Shrink it first.",
                         ErrorCode::PastLimit);
    }
}

PictureShrinker::PictureShrinker(int width, int height, int longest)
    : original_{width, height}, small_(shrunk(original_, longest)), sums_(small_.pixels()) {}

void PictureShrinker::addRows(std::span<const std::uint8_t> rgba) {
    add(rgba);
}

void PictureShrinker::addRows(std::span<const std::uint16_t> rgba) {
    isDeep_ = true;
    add(rgba);
}

template <typename Sample>
void PictureShrinker::add(std::span<const Sample> rgba) {
    throwIfCancelled();
    constexpr double opacityStep = 1.0 / std::numeric_limits<Sample>::max();
    const std::size_t rowLength = std::size_t{4} * original_.width;
    std::vector<Overlap> columns(original_.width);
    for (int column = 0; column < original_.width; ++column) {
        columns[column] = overlapOf(column, original_.width, small_.width);
    }
    for (; rgba.size() >= rowLength && nextRow_ < original_.height; rgba = rgba.subspan(rowLength)) {
        std::vector<Sums> line(small_.width);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const auto pixel = rgba.subspan(4 * column, 4);
            const double opacity = opacityStep * pixel[3];
            const Sums weighted{opacity * pixel[0], opacity * pixel[1], opacity * pixel[2], opacity};
            const auto [first, share] = columns[column];
            addShare(line[first], weighted, share);
            if (share < 1) {
                addShare(line[first + 1], weighted, 1 - share);
            }
            if (sizeof(Sample) > 1 && opacity > 0) {
                brightest_ = std::max<int>({brightest_, pixel[0], pixel[1], pixel[2]});
            }
        }
        const auto [first, share] = overlapOf(nextRow_++, original_.height, small_.height);
        for (int column = 0; column < small_.width; ++column) {
            addShare(sums_[first * small_.width + column], line[column], share);
            if (share < 1) {
                addShare(sums_[(first + 1) * small_.width + column], line[column], 1 - share);
            }
        }
    }
}

DecodedPicture PictureShrinker::finish(int orientation) const {
    int bits = 8;
    while (brightest_ > largestOfBits(bits)) {
        bits += 2;
    }
    const double area = static_cast<double>(original_.pixels()) / static_cast<double>(small_.pixels());
    Pixels pixels{.width = small_.width};
    for (const Sums& sums : sums_) {
        const double background = 1 - sums[3] / area;
        for (const double sum : std::span(sums).first(3)) {
            const double brightness = std::clamp(sum / area / largestOfBits(bits) + background, 0.0, 1.0);
            pixels.rgb.push_back(static_cast<std::uint8_t>(std::lround(255 * brightness)));
        }
    }
    return {.pixels = upright(pixels, orientation), .bits = isDeep_ ? bits : 0};
}

}  // namespace credence
