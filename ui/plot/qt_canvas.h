#pragma once

#include "core/page/canvas.h"
#include "ui/style/qt.h"

namespace credence {

/// Paints the grid, the axis lines and the tick labels with Qt Charts.
void paintAxes(QPainter& painter, const PanelLayout& layout, const PlotStyle& style);

/// Paints with QPainter, as true paths for SVG and PDF. It turns on the painter's smoothing.
class QtCanvas : public Canvas {
public:
    explicit QtCanvas(QPainter& painter);

    void stroke(const Polylines& lines, const LineStyle& style) override;
    void fill(const Polyline& polygon, Colour colour) override;
    void fillContours(const Polylines& contours, Colour colour) override;
    void fillDisc(Point centre, double radius, Colour colour) override;
    void frame(const Rect& area, Colour colour) override;
    void text(const Rect& area, const std::string& words, const TextStyle& style) override;
    void bitmap(const Rect& area, const Bitmap& image, const std::optional<Rect>& part) override;
    void picture(const Rect& area, const Pixels& pixels, bool grey) override;
    void axes(const PanelLayout& layout, const PlotStyle& style) override { paintAxes(painter(), layout, style); }

    /// All that was drawn so far is then on its device.
    virtual QPainter& painter() { return painter_; }

private:
    bool isRaster() const { return painter_.device()->devType() == QInternal::Image; }

    QPainter& painter_;
};

}  // namespace credence
