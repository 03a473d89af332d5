#pragma once

#include "core/page/clipping.h"
#include "core/page/panel_layout.h"

namespace credence {

struct LineStyle {
    Colour colour;
    double width = 1;
    Numbers dashes;  ///< In line widths.
};

struct TextStyle {
    enum class Align { Left, Centre, Right };

    Font font;
    Colour colour;
    Align align = Align::Left;
    bool upwards = false;
    bool struckOut = false;
};

/// Row by row from the top, as 0xAARRGGBB with the colours multiplied by the alpha.
struct Bitmap {
    int width = 0;
    int height = 0;
    bool opaque = true;
    std::vector<std::uint32_t> pixels = std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height);
};

/// All that a front end supplies to have panels painted. Geometry comes clipped, and free of NaN.
class Canvas {
public:
    virtual ~Canvas() = default;

    /// With round ends.
    virtual void stroke(const Polylines& lines, const LineStyle& style) = 0;
    virtual void fill(const Polyline& polygon, Colour colour) = 0;
    /// A letter of typeset maths. A contour within another is a hole.
    virtual void fillContours(const Polylines& contours, Colour colour) = 0;
    /// Between two edges with the same, increasing x. These alone are not yet cut to `area`.
    virtual void fillBetween(const Polyline& top, const Polyline& bottom, const Rect& area, Colour colour) {
        Polyline outline = top;
        outline.insert(outline.end(), bottom.rbegin(), bottom.rend());
        fill(clipPolygon(outline, area), colour);
    }
    virtual void fillDisc(Point centre, double radius, Colour colour) = 0;
    virtual void frame(const Rect& area, Colour colour) = 0;
    /// One line, centred from top to bottom, and cut short if it does not fit.
    virtual void text(const Rect& area, const std::string& words, const TextStyle& style) = 0;

    /// The `part` of the bitmap, or all of it, smoothly over `area`.
    virtual void bitmap(const Rect& area, const Bitmap& image, const std::optional<Rect>& part) = 0;
    /// With square pixels.
    virtual void picture(const Rect& area, const Pixels& pixels, bool grey) = 0;
    /// The grid, the axis lines and the tick labels.
    virtual void axes(const PanelLayout& layout, const PlotStyle& style) = 0;
};

}  // namespace credence
