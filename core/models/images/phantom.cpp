#include "core/models/images/phantom.h"

namespace credence {

Phantom::Phantom(double ambiguity, double artefact, RandomStream stream) : organ(side, side) {
    const auto jitter = [&](double size) { return size * (2 * stream.uniform() - 1); };
    const Vector2 centre{jitter(0.08), jitter(0.08)};
    const std::array phases{jitter(std::numbers::pi), jitter(std::numbers::pi), jitter(std::numbers::pi),
                            jitter(std::numbers::pi)};
    const Vector2 metal = centre + Vector2(-0.3, 0.22);
    Image image(side, side);
    for (Index i = 0; i < side * side; ++i) {
        const auto [row, column] = std::div(i, side);
        const Vector2 at =
            Vector2(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5) * (2.0 / side) - Vector2(1, 1);
        const Vector2 offset = at - centre;
        const double angle = std::atan2(offset.y(), offset.x());
        const double depth =
            0.5 * (1 + 0.14 * std::cos(2 * angle + phases[0]) + 0.09 * std::cos(3 * angle + phases[1])) - offset.norm();
        const double haze = 0.11 * ambiguity * logistic(6 * std::cos(angle) - 1.5);
        organ(row, column) =
            depth + haze * (0.9 * std::sin(7 * angle + phases[2]) + 0.6 * std::sin(12 * angle + phases[3])) > 0 ? 1 : 0;

        const double flare = artefact * flareAt(at - metal);
        const double shade =
            0.3 - 0.06 * at.squaredNorm() + 0.26 * logistic(depth / (0.03 + haze)) + flare + 0.035 * stream.normal();
        image.set(row, column, Rgb::Constant(static_cast<float>(shade)));
    }
    pixels = image.pixels();
}

double flareAt(const Vector2& offset) {
    const double streaks = std::cos(8 * std::atan2(offset.y(), offset.x())) * std::exp(-offset.squaredNorm() / 0.06);
    return 0.6 * streaks + 0.7 * std::exp(-offset.squaredNorm() / 0.004);
}

Vector fromBottom(const Plane& plane) {
    return plane.colwise().reverse().transpose().reshaped().cast<double>();
}

Inputs pixelFeatures(const Pixels& pixels) {
    const Image image(pixels);
    const Plane light = image.brightness();
    const Plane redness = image.channels[0] - image.channels[1];
    const Plane blueness = image.channels[2] - image.channels[1];
    const Plane near = blurred(light, 1);
    const std::array<Plane, pixelFeatureCount> planes{light,
                                                      near,
                                                      blurred(light, 2),
                                                      blurred(light, 4),
                                                      blurred(steepness(near), 1),
                                                      squareRootOf(blurred((light - near).square(), 2)),
                                                      redness,
                                                      blueness,
                                                      blurred(redness, 2),
                                                      blurred(blueness, 2)};
    Inputs features(light.size(), pixelFeatureCount);
    for (Index i = 0; i < features.cols(); ++i) {
        features.col(i) = fromBottom(planes.at(i));
    }
    return features;
}

}  // namespace credence
