#include "ui/plot/raster_canvas.h"

#include "ui/style/to_qt.h"

namespace credence {
namespace {

/// `alpha` runs to 256. Each product fits in 16 bits, so red and blue share one multiplication.
QRgb blend(QRgb under, QRgb over, unsigned alpha) {
    const unsigned redBlue = ((over & 0xff00ffU) * alpha + (under & 0xff00ffU) * (256 - alpha)) >> 8U;
    const unsigned green = ((over & 0xff00U) * alpha + (under & 0xff00U) * (256 - alpha)) >> 8U;
    return 0xff000000U | (redBlue & 0xff00ffU) | (green & 0xff00U);
}

/// The pixel that holds `coordinate`, kept within [low, high].
int pixelAt(double coordinate, int low, int high) {
    return static_cast<int>(std::clamp<double>(coordinate, low, high));
}

/// A band's edge where it crosses one column of pixels.
struct Crossing {
    double middle;
    double reach;  // half the height over which it fades

    Crossing(double left, double right) : middle((left + right) / 2), reach((1 + std::abs(right - left)) / 2) {}
    double shareBelow(int row) const { return std::clamp((row + 0.5 - middle) / (2 * reach) + 0.5, 0.0, 1.0); }
};

/// The edge's height at the left side of each column from `first` to `last`.
std::vector<double> heightsOf(const Polyline& line, const QTransform& toDevice, int first, int last) {
    QPolygonF edge(std::ssize(line));
    std::ranges::transform(line, edge.begin(), [&](Point point) { return toDevice.map(toQt(point)); });
    std::vector<double> heights;
    qsizetype i = 1;
    for (int column = first; column <= last; ++column) {
        while (i + 1 < edge.size() && edge[i].x() < column) {
            ++i;
        }
        const double run = edge[i].x() - edge[i - 1].x();
        heights.push_back(edge[i - 1].y() + (edge[i].y() - edge[i - 1].y()) *
                                                (run > 0 ? std::clamp((column - edge[i - 1].x()) / run, 0.0, 1.0) : 1));
    }
    return heights;
}

}  // namespace

RasterCanvas::RasterCanvas(QPainter& painter, QImage& image)
    : QtCanvas(painter),
      pixels_(reinterpret_cast<QRgb*>(image.bits())),
      width_(image.width()),
      height_(image.height()),
      coverage_(static_cast<std::size_t>(width_) * height_) {}

void RasterCanvas::cover(QPointF from, QPointF to, double radius) {
    const double reach = radius + 0.5;
    const QPointF step = to - from;
    const double inverseLength2 = 1 / std::max(QPointF::dotProduct(step, step), 1e-12);
    const bool level = std::abs(step.y()) < 1e-6;
    const double perRow = level ? 0 : 1 / step.y();
    const int lastRow = pixelAt(std::max(from.y(), to.y()) + reach + 0.5, 0, height_);
    for (int row = pixelAt(std::min(from.y(), to.y()) - reach + 0.5, 0, height_); row < lastRow; ++row) {
        const double dy = row + 0.5 - from.y();
        // Only the part of the segment within reach of this row can touch it.

        const double xA = from.x() + step.x() * (level ? 0 : std::clamp((dy - reach) * perRow, 0.0, 1.0));
        const double xB = from.x() + step.x() * (level ? 1 : std::clamp((dy + reach) * perRow, 0.0, 1.0));
        const int lastColumn = pixelAt(std::max(xA, xB) + reach + 0.5, 0, width_);
        for (int column = pixelAt(std::min(xA, xB) - reach + 0.5, 0, width_); column < lastColumn; ++column) {
            const QPointF offset(column + 0.5 - from.x(), dy);
            const QPointF away =
                offset - std::clamp(QPointF::dotProduct(offset, step) * inverseLength2, 0.0, 1.0) * step;
            const auto share = static_cast<std::uint8_t>(
                255 * std::clamp(reach - std::sqrt(QPointF::dotProduct(away, away)), 0.0, 1.0));
            const std::size_t index = static_cast<std::size_t>(row) * width_ + column;
            if (share > 0 && coverage_[index] == 0) {
                covered_.push_back(index);
            }
            coverage_[index] = std::max(coverage_[index], share);
        }
    }
}

void RasterCanvas::blendCovered(const QColor& colour) {
    const QRgb rgb = colour.rgb();
    const unsigned alpha = colour.alpha() + 1;
    for (const std::size_t index : covered_) {
        pixels_[index] = blend(pixels_[index], rgb, (std::exchange(coverage_[index], 0) + 1U) * alpha >> 8U);
    }
    covered_.clear();
}

void RasterCanvas::stroke(const Polylines& lines, const LineStyle& style) {
    const QTransform toDevice = painter().deviceTransform();
    Numbers pattern = style.dashes;
    for (qreal& length : pattern) {
        length *= style.width;
    }
    for (const Polyline& line : pattern.empty() ? lines : dashed(lines, pattern)) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            cover(toDevice.map(toQt(line[i - 1])), toDevice.map(toQt(line[i])), style.width * toDevice.m11() / 2);
        }
    }
    blendCovered(toQt(style.colour));
}

void RasterCanvas::fillDisc(Point centre, double radius, Colour colour) {
    const QTransform toDevice = painter().deviceTransform();
    cover(toDevice.map(toQt(centre)), toDevice.map(toQt(centre)), radius * toDevice.m11());
    blendCovered(toQt(colour));
}

void RasterCanvas::fillBetween(const Polyline& top, const Polyline& bottom, const Rect& area, Colour colour) {
    if (top.size() < 2) {
        return;
    }
    const QTransform toDevice = painter().deviceTransform();
    const QRect clip = toDevice.mapRect(toQt(area)).toRect() & QRect(0, 0, width_, height_);
    if (clip.isEmpty()) {
        return;
    }
    const int first = pixelAt(toDevice.map(toQt(top.front())).x() + 0.5, clip.left(), clip.right() + 1);
    const int last = pixelAt(toDevice.map(toQt(top.back())).x() + 0.5, clip.left(), clip.right() + 1);
    const std::vector<double> tops = heightsOf(top, toDevice, first, last);
    const std::vector<double> bottoms = heightsOf(bottom, toDevice, first, last);
    const QRgb rgb = toQt(colour).rgb();
    const unsigned alpha = toQt(colour).alpha() + 1;
    const auto rowAt = [&](double y) { return pixelAt(y, clip.top(), clip.bottom() + 1); };

    std::vector<int> solidFroms(last - first);
    std::vector<int> solidTos(last - first);
    for (int i = 0; i < last - first; ++i) {
        const Crossing upper(tops[i], tops[i + 1]);
        const Crossing lower(bottoms[i], bottoms[i + 1]);
        if (std::isnan(upper.middle + lower.middle)) {
            continue;
        }
        const int solidFrom = rowAt(upper.middle + upper.reach + 1);
        const int solidTo = rowAt(lower.middle - lower.reach);
        const int end = rowAt(lower.middle + lower.reach + 1);
        const std::ptrdiff_t stride = width_;
        QRgb* const column = pixels_ + first + i;
        const auto fade = [&](int from, int to) {
            for (int row = from; row < to; ++row) {
                const double share = std::max(0.0, upper.shareBelow(row) - lower.shareBelow(row));
                column[row * stride] = blend(column[row * stride], rgb, static_cast<unsigned>(alpha * share));
            }
        };
        fade(rowAt(upper.middle - upper.reach), solidFrom);
        fade(std::max(solidFrom, solidTo), end);
        solidFroms[i] = solidFrom;
        solidTos[i] = solidTo;
    }
    fillColumns(first, solidFroms, solidTos, toQt(colour));
}

// It goes row by row in narrow strips, which keeps to the cache and lets the compiler use vectors.
void RasterCanvas::fillColumns(int first, const std::vector<int>& froms, const std::vector<int>& tos,
                               const QColor& colour) {
    const QRgb rgb = colour.rgb();
    const unsigned alpha = colour.alpha() + 1;
    const auto columns = static_cast<int>(froms.size());
    constexpr int strip = 16;
    const auto kept = static_cast<std::uint16_t>(256 - alpha);
    std::array<std::uint16_t, sizeof(QRgb) * strip> added{};
    for (std::size_t i = 0; i < added.size(); ++i) {
        added[i] = reinterpret_cast<const std::uint8_t*>(&rgb)[i % sizeof(QRgb)] * alpha;
    }
    for (int left = 0; left < columns; left += strip) {
        const int count = std::min(strip, columns - left);
        const int* const from = &froms[left];
        const int* const to = &tos[left];
        const int bottomRow = *std::max_element(to, to + count);
        const int wholeFrom = *std::max_element(from, from + count);
        const int wholeTo = count == strip ? *std::min_element(to, to + count) : 0;
        for (int row = *std::min_element(from, from + count); row < bottomRow; ++row) {
            QRgb* const line = pixels_ + static_cast<std::ptrdiff_t>(row) * width_ + first + left;
            if (row >= wholeFrom && row < wholeTo) {
                auto* const bytes = reinterpret_cast<std::uint8_t*>(line);
                for (std::size_t i = 0; i < added.size(); ++i) {
                    bytes[i] = static_cast<std::uint16_t>(bytes[i] * kept + added[i]) >> 8U;
                }
                continue;
            }
            for (int i = 0; i < count; ++i) {
                line[i] = row >= from[i] && row < to[i] ? blend(line[i], rgb, alpha) : line[i];
            }
        }
    }
}

}  // namespace credence
