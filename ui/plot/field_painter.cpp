#include "ui/plot/field_painter.h"

#include <map>

namespace credence {
namespace {

constexpr double tintOpacity = 0.36;

const std::array<QRgb, 256>& rampOf(const Theme& theme, Role role) {
    static std::map<std::pair<const Theme*, Role>, std::array<QRgb, 256>> known;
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
          unknown_(theme.paper.rgb()),
          greyscale_(theme.greyscale) {}

    QRgb operator()(double value) const {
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
    const std::array<QRgb, 256>& positive_;
    const std::array<QRgb, 256>& negative_;
    QRgb unknown_;
    bool greyscale_;
};

bool isRaster(const QPainter& painter) {
    return painter.device()->devType() == QInternal::Image;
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

QImage fieldImage(const Field& field, Role role, const Theme& theme) {
    const ColourScale colours(field, role, theme);
    QImage image(field.columns, field.rows(), QImage::Format_RGB32);
    for (int row = 0; row < image.height(); ++row) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(image.height() - 1 - row));
        std::transform(field.values.begin() + std::ptrdiff_t{row} * field.columns,
                       field.values.begin() + std::ptrdiff_t{row + 1} * field.columns, line, std::cref(colours));
    }
    return image;
}

QImage tintImage(const Panel& panel, const Theme& theme) {
    const std::vector<const Mark*> tints = fieldsOf(panel);
    const auto& grid = std::get<Field>(tints.front()->shape);
    std::vector<std::array<double, 4>> sums(grid.values.size());
    for (const Mark* tint : tints) {
        const auto& field = std::get<Field>(tint->shape);
        const QRgb colour = theme.line(tint->role).rgb();
        for (std::size_t i = 0; i < sums.size(); ++i) {
            // Squared, so that a place without a clear winner stays pale.
            const double alpha = tintOpacity * field.values[i] * field.values[i];
            sums[i] = {sums[i][0] + alpha * qRed(colour), sums[i][1] + alpha * qGreen(colour),
                       sums[i][2] + alpha * qBlue(colour), sums[i][3] + alpha * 255};
        }
    }
    QImage image(grid.columns, grid.rows(), QImage::Format_ARGB32_Premultiplied);
    for (int row = 0; row < image.height(); ++row) {
        const auto first = sums.begin() + std::ptrdiff_t{row} * grid.columns;
        std::transform(
            first, first + grid.columns, reinterpret_cast<QRgb*>(image.scanLine(image.height() - 1 - row)),
            [](const auto& sum) { return qRgba(qRound(sum[0]), qRound(sum[1]), qRound(sum[2]), qRound(sum[3])); });
    }
    return image;
}

QImage colourStrip(const Panel& panel, const Theme& theme) {
    const std::vector<const Mark*> fields = fieldsOf(panel);
    QImage strip(4 * static_cast<int>(fields.size()), 128, QImage::Format_RGB32);
    for (int column = 0; column < strip.width(); ++column) {
        const Mark& mark = *fields[column / 4];
        const auto& field = std::get<Field>(mark.shape);
        const ColourScale colours(field, mark.role, theme);
        for (int row = 0; row < strip.height(); ++row) {
            const double share = 1 - row / (strip.height() - 1.0);
            strip.setPixel(column, row,
                           field.tint ? mixed(theme.paper, theme.line(mark.role), tintOpacity * share * share).rgb()
                                      : colours(field.scale.at(share)));
        }
    }
    return strip;
}

void paintField(QPainter& painter, const Field& field, const QImage& image, const PlotMap& map) {
    // The first and last samples lie on the field's edges, so half a pixel is cropped all round.
    const QRectF whole(map.pixel(field.x.low, field.y.high), map.pixel(field.x.high, field.y.low));
    const QRectF shown = whole & map.area;
    if (shown.isEmpty()) {
        return;
    }
    const double across = (image.width() - 1) / whole.width();
    const double down = (image.height() - 1) / whole.height();
    const QRectF source(0.5 + (shown.left() - whole.left()) * across, 0.5 + (shown.top() - whole.top()) * down,
                        shown.width() * across, shown.height() * down);
    if (isRaster(painter)) {
        return painter.drawImage(shown, image, source);
    }

    // SVG and PDF would crop to whole pixels, and their viewers may not smooth.
    QImage fine((3 * shown.size()).toSize().boundedTo({1200, 1200}), image.format());
    QPainter resampler(&fine);
    resampler.setCompositionMode(QPainter::CompositionMode_Source);
    resampler.setRenderHint(QPainter::SmoothPixmapTransform);
    resampler.drawImage(fine.rect(), image, source);
    resampler.end();
    painter.drawImage(shown, fine);
}

void paintPicture(QPainter& painter, const Picture& picture, const PlotMap& map, const Theme& theme) {
    const Pixels& pixels = picture.pixels;
    QImage image(pixels.rgb.data(), pixels.width, pixels.height(), qsizetype{3} * pixels.width, QImage::Format_RGB888);
    if (theme.greyscale) {
        image = image.convertToFormat(QImage::Format_Grayscale8);
    }
    // Enlarged in whole steps first, so that smoothing leaves the pixels square.
    const int steps = std::max(1, (isRaster(painter) ? 128 : 512) / std::max(pixels.width, pixels.height()));
    painter.drawImage(QRectF(map.pixel(picture.x.low, picture.y.high), map.pixel(picture.x.high, picture.y.low)),
                      image.convertToFormat(QImage::Format_RGB32).scaled(steps * image.size()));
}

}  // namespace credence
