#include "core/page/colour.h"

namespace credence {
namespace {

using Triple = std::array<double, 3>;

Triple times(const std::array<Triple, 3>& matrix, Triple v) {
    Triple result{};
    for (std::size_t i = 0; i < 3; ++i) {
        result[i] = matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2];
    }
    return result;
}

Colour ofChannels(const std::function<double(std::size_t)>& channel) {
    return (std::lround(channel(0)) << 16U) + (std::lround(channel(1)) << 8U) + std::lround(channel(2));
}

// Oklab (Ottosson, 2020) is linear in the cube roots of these cone responses, so a straight line in one is a straight
// line in the other.
Triple toCones(Colour colour) {
    Triple rgb{};
    for (std::size_t i = 0; i < 3; ++i) {
        const double c = colour.channels()[i] / 255.0;
        rgb[i] = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    }
    Triple cones = times({{{0.4122214708, 0.5363325363, 0.0514459929},
                           {0.2119034982, 0.6806995451, 0.1073969566},
                           {0.0883024619, 0.2817188376, 0.6299787005}}},
                         rgb);
    for (double& c : cones) {
        c = std::cbrt(c);
    }
    return cones;
}

Colour fromCones(Triple cones) {
    for (double& c : cones) {
        c = c * c * c;
    }
    const Triple rgb = times({{{4.0767416621, -3.3077115913, 0.2309699292},
                               {-1.2684380046, 2.6097574011, -0.3413193965},
                               {-0.0041960863, -0.7034186147, 1.7076147010}}},
                             cones);
    return ofChannels([&](std::size_t i) {
        return 255 *
               std::clamp(rgb[i] <= 0.0031308 ? 12.92 * rgb[i] : 1.055 * std::pow(rgb[i], 1 / 2.4) - 0.055, 0.0, 1.0);
    });
}

}  // namespace

Colour mixed(Colour a, Colour b, double share) {
    return ofChannels([&](std::size_t i) { return std::lerp(a.channels()[i], b.channels()[i], share); });
}

Colour withAlpha(Colour colour, double alpha) {
    colour.alpha = alpha;
    return colour;
}

std::array<Colour, 256> rampBetween(Colour from, Colour to) {
    const Triple a = toCones(from);
    const Triple b = toCones(to);
    std::array<Colour, 256> colours{};
    for (std::size_t i = 0; i < colours.size(); ++i) {
        const double t = static_cast<double>(i) / 255;
        colours[i] = fromCones({std::lerp(a[0], b[0], t), std::lerp(a[1], b[1], t), std::lerp(a[2], b[2], t)});
    }
    return colours;
}

}  // namespace credence
