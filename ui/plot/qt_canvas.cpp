#include "ui/plot/qt_canvas.h"

#include <QPainterPath>

#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

QPolygonF polygonOf(const Polyline& line) {
    QPolygonF points(std::ssize(line));
    std::ranges::transform(line, points.begin(), [](Point point) { return toQt(point); });
    return points;
}

}  // namespace

QtCanvas::QtCanvas(QPainter& painter) : painter_(painter) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
}

void QtCanvas::stroke(const Polylines& lines, const LineStyle& style) {
    QPen pen(toQt(style.colour), style.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (!style.dashes.empty()) {
        pen.setDashPattern({style.dashes.begin(), style.dashes.end()});
    }
    painter().setPen(pen);
    painter().setBrush(Qt::NoBrush);
    for (const Polyline& line : lines) {
        painter().drawPolyline(polygonOf(line));
    }
}

void QtCanvas::fill(const Polyline& polygon, Colour colour) {
    painter().setPen(Qt::NoPen);
    painter().setBrush(toQt(colour));
    if (polygon.size() > 2) {
        painter().drawPolygon(polygonOf(polygon));
    }
}

void QtCanvas::fillContours(const Polylines& contours, Colour colour) {
    QPainterPath path;
    for (const Polyline& contour : contours) {
        path.addPolygon(polygonOf(contour));
        path.closeSubpath();
    }
    painter().setPen(Qt::NoPen);
    painter().setBrush(toQt(colour));
    painter().drawPath(path);
}

void QtCanvas::fillDisc(Point centre, double radius, Colour colour) {
    painter().setPen(Qt::NoPen);
    painter().setBrush(toQt(colour));
    painter().drawEllipse(toQt(centre), radius, radius);
}

void QtCanvas::frame(const Rect& area, Colour colour) {
    painter().setPen(toQt(colour));
    painter().setBrush(Qt::NoBrush);
    painter().drawRect(toQt(area));
}

void QtCanvas::text(const Rect& area, const std::string& words, const TextStyle& style) {
    constexpr std::array alignments{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight};
    const QTransform before = painter().transform();
    QRectF box = toQt(area);
    if (style.upwards) {
        painter().translate(box.bottomLeft());
        painter().rotate(-90);
        box = {{0, 0}, box.size().transposed()};
    }
    const QString whole = translated(words);
    QFont font = shapedFor(typeface(style.font), whole);
    font.setStrikeOut(style.struckOut);
    painter().setFont(font);
    painter().setPen(toQt(style.colour));
    painter().drawText(box,
                       static_cast<int>(alignments.at(static_cast<int>(style.align)) | Qt::AlignVCenter) |
                           Qt::TextSingleLine | Qt::TextDontClip,
                       textWidth(font, whole) <= box.width() + 1
                           ? whole
                           : QFontMetricsF(font).elidedText(whole, Qt::ElideRight, box.width()));
    if (style.upwards) {
        painter().setTransform(before);
    }
}

void QtCanvas::bitmap(const Rect& area, const Bitmap& image, const std::optional<Rect>& part) {
    const QImage source(reinterpret_cast<const uchar*>(image.pixels.data()), image.width, image.height,
                        image.opaque ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    if (!part || isRaster()) {
        return painter().drawImage(toQt(area), source, part ? toQt(*part) : source.rect());
    }
    // SVG and PDF would crop to whole pixels, and their viewers may not smooth.
    QImage fine((3 * toQt(area).size()).toSize().boundedTo({1200, 1200}), source.format());
    QPainter resampler(&fine);
    resampler.setCompositionMode(QPainter::CompositionMode_Source);
    resampler.setRenderHint(QPainter::SmoothPixmapTransform);
    resampler.drawImage(fine.rect(), source, toQt(*part));
    resampler.end();
    painter().drawImage(toQt(area), fine);
}

void QtCanvas::picture(const Rect& area, const Pixels& pixels, bool grey) {
    QImage image(pixels.rgb.data(), pixels.width, pixels.height(), qsizetype{3} * pixels.width, QImage::Format_RGB888);
    if (grey) {
        image = image.convertToFormat(QImage::Format_Grayscale8);
    }
    // Enlarged in whole steps first, so that smoothing leaves the pixels square.
    const int steps = std::max(1, (isRaster() ? 128 : 512) / std::max(pixels.width, pixels.height()));
    painter().drawImage(toQt(area), image.convertToFormat(QImage::Format_RGB32).scaled(steps * image.size()));
}

}  // namespace credence
