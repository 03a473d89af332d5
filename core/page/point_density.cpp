#include "core/page/point_density.h"

namespace credence {
namespace {

constexpr std::size_t fewestPoints = 5000;

/// The count that gets the deepest shade: that of the cell of a typical point, several times over.
double deepestCount(const std::vector<std::uint32_t>& counts, std::size_t points) {
    constexpr double leastCount = 8;
    double squares = 0;
    for (const std::uint32_t count : counts) {
        squares += static_cast<double>(count) * count;
    }
    return std::max(leastCount, 3 * squares / static_cast<double>(points));
}

/// The shade rises with the logarithm of the count. It is never opaque, so that the bands show through.
std::uint32_t shadeOf(double count, double deepest, Colour colour) {
    constexpr Interval opacities{0.2, 0.7};
    const double alpha = opacities.at(std::min(1.0, std::log(count) / std::log(deepest)));
    auto pixel = static_cast<std::uint32_t>(std::lrint(255 * alpha));
    for (const auto channel : colour.channels()) {
        pixel = pixel << 8U | static_cast<std::uint32_t>(std::lrint(alpha * channel));
    }
    return pixel;
}

}  // namespace

bool paintAsDensity(Canvas& canvas, const Points& points, const PlotMap& map, Colour colour, double scale) {
    constexpr double cellSide = 2;
    const Rect& area = map.area;
    if (points.glyph != Glyph::Dot || points.x.size() < fewestPoints || area.isEmpty()) {
        return false;
    }
    Bitmap image{.width = static_cast<int>(std::ceil(area.width / cellSide / scale)),
                 .height = static_cast<int>(std::ceil(area.height / cellSide / scale)),
                 .opaque = false};
    const double across = image.width / area.width;
    const double down = image.height / area.height;
    std::size_t inView = 0;
    for (std::size_t i = 0; i < points.x.size(); ++i) {
        const Point at = map.pixel(points.x[i], points.y[i]);
        const double column = (at.x - area.left) * across;
        const double row = (at.y - area.top) * down;
        if (column >= 0 && column < image.width && row >= 0 && row < image.height) {
            ++image.pixels[static_cast<std::size_t>(row) * image.width + static_cast<std::size_t>(column)];
            ++inView;
        }
    }
    if (inView < fewestPoints) {
        return false;
    }
    const double deepest = deepestCount(image.pixels, inView);
    std::vector<std::uint32_t> shades{0};
    while (static_cast<double>(shades.size()) <= deepest + 1) {
        shades.push_back(shadeOf(static_cast<double>(shades.size()), deepest, colour));
    }
    for (std::uint32_t& pixel : image.pixels) {
        pixel = shades[std::min<std::size_t>(pixel, shades.size() - 1)];
    }
    canvas.bitmap(area, image, std::nullopt);
    return true;
}

}  // namespace credence
