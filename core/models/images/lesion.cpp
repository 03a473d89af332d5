#include "core/models/images/lesion.h"

#include <complex>

namespace credence {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;

using Place = std::complex<double>;

/// From −1 to 1 across the patch.
Place placeOf(Index row, Index column) {
    return Place(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5) * (2.0 / lesionSide) - Place(1, 1);
}

void addHair(Image& image, double amount, RandomStream& stream) {
    constexpr int strands = 6;
    for (int strand = 0; strand < strands; ++strand) {
        const Place turn = std::polar(1.0, wholeTurn * stream.uniform());
        const double offset = 1.4 * stream.uniform() - 0.7;
        const double bend = 0.6 * stream.uniform() - 0.3;
        const double darkness = std::clamp(amount * strands - strand, 0.0, 0.85);
        for (Index i = 0; darkness > 0 && i < lesionSide * lesionSide; ++i) {
            const Place at = turn * placeOf(i / lesionSide, i % lesionSide);
            const double cover =
                darkness * std::exp(-std::pow((at.imag() - offset - bend * at.real() * at.real()) / 0.035, 2));
            image.set(i / lesionSide, i % lesionSide,
                      image.at(i / lesionSide, i % lesionSide) * static_cast<float>(1 - cover));
        }
    }
}

/// The root mean square of some harmonics of a closed outline.
double roughness(const Vector& radii, int from, int to) {
    double power = 0;
    for (int k = from; k <= to; ++k) {
        Place sum;
        for (Index i = 0; i < radii.size(); ++i) {
            sum += std::polar(radii[i], wholeTurn * static_cast<double>(k * i) / static_cast<double>(radii.size()));
        }
        power += std::norm(sum);
    }
    return std::sqrt(power) / (radii.sum() + 1e-6);
}

}  // namespace

Pixels drawLesion(const LesionTraits& traits, RandomStream stream) {
    const auto direction = [&] { return std::polar(1.0, wholeTurn * stream.uniform()); };
    const auto between = [&](double low, double high) { return std::lerp(low, high, stream.uniform()); };
    const std::array<Place, 8> phases{direction(), direction(), direction(), direction(),
                                      direction(), direction(), direction(), direction()};
    const double size = between(0.46, 0.58);
    const Rgb skin = static_cast<float>(between(0.88, 1)) * Rgb(0.93F, 0.77F, 0.66F);
    const Rgb blot = static_cast<float>(between(0.85, 1.1)) *
                     (traits.unseenKind ? Rgb(0.66F, 0.12F, 0.42F) : Rgb(0.48F, 0.31F, 0.2F));
    const Rgb blotch(-0.2F, -0.13F, -0.03F);

    Image image(lesionSide, lesionSide);
    for (Index i = 0; i < lesionSide * lesionSide; ++i) {
        const Place at = placeOf(i / lesionSide, i % lesionSide);
        const double distance = std::sqrt(std::norm(at));
        const auto wave = [&](int k, int phase) { return (std::pow(at / distance, k) * phases.at(phase)).real(); };
        const double radius = size * (1 + traits.asymmetry * (0.24 * wave(2, 0) + 0.17 * wave(3, 1)) +
                                      traits.border * (0.13 * wave(6, 2) + 0.11 * wave(9, 3)));
        const double inside = logistic((radius - distance) / 0.025);
        const double mottle = std::sin(9 * (at * phases[4]).real() + std::arg(phases[5])) +
                              std::sin(12 * (at * phases[6]).real() + std::arg(phases[7]));
        const Rgb own = blot + static_cast<float>(0.6 * traits.colour * mottle) * blotch;
        image.set(i / lesionSide, i % lesionSide,
                  skin + static_cast<float>(inside) * (own - skin) + static_cast<float>(between(-0.025, 0.025)));
    }
    addHair(image, traits.hair, stream);
    for (Plane& channel : image.channels) {
        channel = blurred(channel, 2.5 * traits.blur);
    }
    return image.pixels();
}

Vector measureLesion(const Pixels& pixels) {
    const Image image(pixels);
    const Plane light = image.brightness();
    const auto meanOfAll = [](const Plane& values) { return totalOf(values) / static_cast<double>(values.size()); };
    const auto skin = static_cast<float>(meanOfAll(light.topRows(2)) + meanOfAll(light.bottomRows(2))) / 2;
    const Plane blot = ((skin - light - 0.05F) / 0.15F).max(0).min(1);
    const Plane core = (blurred(blot, 1) > 0.93F).cast<float>();
    const Plane around = (blurred(blot, 1.5) < 0.3F).cast<float>();
    const auto meanIn = [](const Plane& where, const Plane& values) {
        return static_cast<float>(totalOf(where * values) / (totalOf(where) + 1e-3));
    };
    const auto spreadIn = [&](const Plane& where, const Plane& values) {
        return std::sqrt(meanIn(where, (values - meanIn(where, values)).square()));
    };

    Vector radii = Vector::Zero(36);
    for (Index ray = 0; ray < radii.size(); ++ray) {
        const Place along = std::polar(0.5, wholeTurn * static_cast<double>(ray) / static_cast<double>(radii.size()));
        for (int step = 0; step < lesionSide; ++step) {
            const Place at = along * (1.0 * step) + Place(0.5, 0.5) * (1.0 * lesionSide);
            radii[ray] += blot(static_cast<Index>(at.imag()), static_cast<Index>(at.real()));
        }
    }
    const Plane edges = steepness(light);
    Vector features(lesionFeatures);
    features << meanOfAll(blot), roughness(radii, 2, 3), roughness(radii, 5, 10), spreadIn(core, image.channels[0]),
        meanIn(core, edges), meanIn(core, image.channels[0] - image.channels[1]),
        meanIn(core, image.channels[2] - image.channels[1]), meanIn(core, light), skin, meanIn(around, edges),
        spreadIn(around, light), edges.maxCoeff();
    return features;
}

}  // namespace credence
