#pragma once

#include "ui/plot/qt_canvas.h"

namespace credence {

/// Writes anti-aliased lines, bands and dots straight into an opaque image. QPainter takes tens of milliseconds over
/// a wide, wiggly line or band; here the cost is that of the pixels touched.
class RasterCanvas final : public QtCanvas {
public:
    /// `painter` must be active on `image`, which is in Format_RGB32. Its transform may scale and translate.
    RasterCanvas(QPainter& painter, QImage& image);

    void stroke(const Polylines& lines, const LineStyle& style) override;
    void fillBetween(const Polyline& top, const Polyline& bottom, const Rect& area, Colour colour) override;
    void fillDisc(Point centre, double radius, Colour colour) override;

private:
    void cover(QPointF from, QPointF to, double radius);
    /// Blends rows froms[i] … tos[i] − 1 of column `first` + i.
    void fillColumns(int first, const std::vector<int>& froms, const std::vector<int>& tos, const QColor& colour);
    void blendCovered(const QColor& colour);

    QRgb* pixels_;
    int width_;
    int height_;
    /// The greatest coverage of each pixel by the shape in hand, so that a translucent line does not darken its joints.
    std::vector<std::uint8_t> coverage_;
    std::vector<std::size_t> covered_;
};

}  // namespace credence
