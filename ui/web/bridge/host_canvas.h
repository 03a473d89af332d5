#pragma once

#include "core/page/canvas.h"

namespace credence {

/// Paints onto whatever surface the page's script has ready: a canvas, or SVG.
class HostCanvas final : public Canvas {
public:
    static PlotStyle styleOf(const Theme& theme);

    void stroke(const Polylines& lines, const LineStyle& style) override;
    void fill(const Polyline& polygon, Colour colour) override;
    void fillContours(const Polylines& contours, Colour colour) override;
    void fillDisc(Point centre, double radius, Colour colour) override;
    void frame(const Rect& area, Colour colour) override;
    void text(const Rect& area, const std::string& words, const TextStyle& style) override;
    void bitmap(const Rect& area, const Bitmap& image, const std::optional<Rect>& part) override;
    void picture(const Rect& area, const Pixels& pixels, bool grey) override;
    void axes(const PanelLayout& layout, const PlotStyle& style) override;
};

}  // namespace credence
