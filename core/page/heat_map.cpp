#include "core/page/panel_painter.h"

namespace credence {
namespace {

constexpr double tintOpacity = 0.5;
constexpr std::uint32_t solid = 0xff000000U;

const std::array<Colour, 256>& rampOf(const Theme& theme, Role role) {
    static std::map<std::pair<const Theme*, Role>, std::array<Colour, 256>> known;
    if (!known.contains({&theme, role})) {
        known[{&theme, role}] = theme.ramp(role);
    }
    return known.at({&theme, role});
}

class ColourScale {
public:
    ColourScale(const Field& field, Role role, const Theme& theme)
        : field_(field),
          positive_(rampOf(theme, role)),
          negative_(rampOf(theme, theme.greyscale ? role : Role::Truth)),
          unknown_(theme.paper),
          greyscale_(theme.greyscale) {}

    Colour operator()(double value) const {
        if (std::isnan(value)) {
            return unknown_;
        }
        // Without hue, a sign can only be shown by one ramp from the lowest value to the highest.
        const bool signedHues = field_.diverging && !greyscale_;
        const double share = signedHues ? std::abs(value) / std::max(field_.scale.high, -field_.scale.low)
                                        : field_.scale.fractionOf(value);
        return (signedHues && value < 0 ? negative_
                                        : positive_)[static_cast<std::size_t>(255 * std::clamp(share, 0.0, 1.0))];
    }

private:
    const Field& field_;
    const std::array<Colour, 256>& positive_;
    const std::array<Colour, 256>& negative_;
    Colour unknown_;
    bool greyscale_;
};

/// For samples that run row by row from the lowest y.
template <typename PixelOf>
Bitmap upright(const Field& grid, const PixelOf& pixelOf) {
    Bitmap image{grid.columns, grid.rows()};
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            image.pixels[(image.height - 1 - row) * image.width + column] = pixelOf(row * image.width + column);
        }
    }
    return image;
}

}  // namespace

std::vector<const Mark*> fieldsOf(const Panel& panel) {
    std::vector<const Mark*> fields;
    for (const Mark& mark : panel.marks) {
        if (std::holds_alternative<Field>(mark.shape)) {
            fields.push_back(&mark);
        }
    }
    return fields;
}

Bitmap fieldImage(const Field& field, Role role, const Theme& theme) {
    const ColourScale colours(field, role, theme);
    return upright(field, [&](int sample) { return solid | colours(field.values[sample]).rgb; });
}

Bitmap tintImage(const Panel& panel, const Theme& theme) {
    const std::vector<const Mark*> tints = fieldsOf(panel);
    Bitmap image = upright(std::get<Field>(tints.front()->shape), [&](int sample) {
        std::array<double, 4> sum{};
        for (const Mark* tint : tints) {
            // Squared, so that a place without a clear winner stays pale.
            const double value = std::get<Field>(tint->shape).values[sample];
            const double alpha = tintOpacity * value * value;
            const auto [red, green, blue] = theme.line(tint->role).channels();
            sum = {sum[0] + alpha * 255, sum[1] + alpha * red, sum[2] + alpha * green, sum[3] + alpha * blue};
        }
        return std::accumulate(sum.begin(), sum.end(), 0U, [](std::uint32_t pixel, double channel) {
            return pixel << 8U | static_cast<std::uint8_t>(std::lrint(channel));
        });
    });
    image.opaque = false;
    return image;
}

Bitmap colourStrip(const Panel& panel, const Theme& theme) {
    const std::vector<const Mark*> fields = fieldsOf(panel);
    Bitmap strip{4 * static_cast<int>(fields.size()), 128};
    for (int column = 0; column < strip.width; ++column) {
        const Mark& mark = *fields[column / 4];
        const auto& field = std::get<Field>(mark.shape);
        const ColourScale colours(field, mark.role, theme);
        for (int row = 0; row < strip.height; ++row) {
            const double share = 1 - row / (strip.height - 1.0);
            const Colour colour = field.tint ? mixed(theme.paper, theme.line(mark.role), tintOpacity * share * share)
                                             : colours(field.scale.at(share));
            strip.pixels[row * strip.width + column] = solid | colour.rgb;
        }
    }
    return strip;
}

void paintField(Canvas& canvas, const Field& field, const Bitmap& image, const PlotMap& map) {
    // The first and last samples lie on the field's edges, so half a pixel is cropped all round.
    const Rect whole = Rect::between(map.pixel(field.x.low, field.y.high), map.pixel(field.x.high, field.y.low));
    const Rect shown =
        Rect::between({std::max(whole.left, map.area.left), std::max(whole.top, map.area.top)},
                      {std::min(whole.right(), map.area.right()), std::min(whole.bottom(), map.area.bottom())});
    if (shown.isEmpty()) {
        return;
    }
    const double across = (image.width - 1) / whole.width;
    const double down = (image.height - 1) / whole.height;
    canvas.bitmap(shown, image,
                  Rect{0.5 + (shown.left - whole.left) * across, 0.5 + (shown.top - whole.top) * down,
                       shown.width * across, shown.height * down});
}

}  // namespace credence
