#include "core/page/label_painter.h"
#include "core/page/panel_painter.h"
#include "core/page/point_density.h"

namespace credence {
namespace {

double widthOf(Stroke stroke) {
    switch (stroke) {
        case Stroke::Bold:
            return 2.6;
        case Stroke::Dotted:
            return 2.2;
        case Stroke::Dashed:
            return 1.7;
        default:
            return 1.4;
    }
}

/// Paints one mark, whatever its shape.
struct ShapePainter {
    Canvas& canvas;
    const PlotMap& map;
    const PlotStyle& style;
    const Mark& mark;
    const PanelLook& look;
    int litDraw = -1;
    bool inGrid = false;
    std::vector<Rect>* labelled = nullptr;  ///< Where the panel's earlier labels stand.

    const Theme& theme() const { return *style.theme; }

    /// What the widths of lines are multiples of.
    double lineUnit() const {
        return look.lineWidth > 0 ? look.lineWidth * style.pixelsPerPoint / widthOf(Stroke::Bold)
                                  : style.scale * style.inkScale;
    }

    /// `usual` is in pixels at a scale of 1.
    double markerRadius(double usual) const {
        return look.markerSize > 0 ? look.markerSize * style.pixelsPerPoint / 2 : usual * style.scale * style.inkScale;
    }

    Polyline pixels(const Numbers& x, const Numbers& y) const {
        Polyline points(x.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = map.pixel(x[i], y[i]);
        }
        return points;
    }

    LineStyle lineStyle(Stroke stroke, double thickness = 1) const {
        const Colour colour = theme().line(mark.role);
        const Numbers dashes =
            look.dashes.contains(mark.layer) ? look.dashes.at(mark.layer) : theme().dashes(mark.role, stroke);
        if (litDraw >= 0 && mark.firstDraw == litDraw) {
            return {theme().ink, 2.4 * style.scale, {}};
        }
        if (stroke == Stroke::Halo) {
            return {withAlpha(colour, 0.22), 4 * thickness * lineUnit(), {}};
        }
        if (stroke == Stroke::Faint) {
            return {withAlpha(colour, 0.5), 1.1 * lineUnit(), dashes};
        }
        const double width = widthOf(stroke);
        return {colour, width * thickness * lineUnit(), dashes};
    }

    void operator()(const Curve& curve) const {
        canvas.stroke(clipLine(pixels(curve.x, curve.y), map.area.adjusted(0, -0.01, 0, 0.01)),
                      lineStyle(curve.stroke, curve.thickness));
    }

    void operator()(const Band& band) const {
        canvas.fillBetween(pixels(band.x, band.high), pixels(band.x, band.low), map.area, theme().bandFill(mark.role));
    }

    void operator()(const Region& region) const {
        canvas.fill(clipPolygon(pixels(region.x, region.y), map.area), theme().wash(mark.role));
    }

    void operator()(const Rule& rule) const {
        const double x = map.pixelX(rule.x);
        canvas.stroke(clipLine(Polyline{{x, map.area.bottom()}, {x, map.area.top}}, map.area), lineStyle(rule.stroke));
    }

    void operator()(const Bars& bars) const {
        const Colour colour =
            theme().greyscale && mark.role == Role::Approximation ? theme().line(Role::Ghost) : theme().line(mark.role);
        for (std::size_t i = 0; i < bars.x.size(); ++i) {
            const Rect bar = Rect::between(map.pixel(bars.x[i] - bars.width / 2, bars.high[i]),
                                           map.pixel(bars.x[i] + bars.width / 2, bars.low[i]));
            canvas.fill(clipPolygon(bar.corners(), map.area), mixed(theme().paper, colour, 0.6));
        }
    }

    void operator()(const Label& label) const {
        const Point anchor = map.pixel(label.x, label.y);
        if (!map.area.grown(1).contains(anchor)) {
            return;
        }
        const Rect& area = map.area;
        if ((label.alarm || label.centred) && wrapLabel(label, anchor)) {
            return;
        }
        Rect box{anchor.x + 5 * style.scale, anchor.y - style.lineHeight() / 2,
                 style.textWidth(style.labelFont(), label.text), style.lineHeight()};
        if (label.centred) {
            box.left = std::max(area.left, std::min(anchor.x - box.width / 2, area.right() - box.width));
        } else if (box.right() > area.right()) {
            box.left = std::max(area.left, anchor.x - 5 * style.scale - box.width);
        }
        box.top = std::max(area.top, std::min(box.top, area.bottom() - box.height));
        if (!moveClearOfLabels(box) && !label.alarm) {
            return;
        }
        if (label.alarm) {
            box.left = std::max(box.left, area.left);
            canvas.fill(box.adjusted(-4, 0, 4, 0).corners(), withAlpha(theme().paper, 0.92));
        }
        const Colour usual = mark.role == Role::Guide ? theme().muted : theme().line(mark.role);
        const Colour colour = label.alarm ? theme().danger : usual;
        canvas.text(box, label.text, {style.labelFont(), colour, TextStyle::Align::Centre});
    }

    /// Moves a label up or down, by at most two lines, until it covers no earlier one. Returns whether it found a
    /// place.
    bool moveClearOfLabels(Rect& box) const {
        for (const double lines : {0.0, 0.8, -0.8, 1.6, -1.6}) {
            const Rect moved = box.translated(0, lines * box.height);
            const Rect letters = moved.adjusted(0, 0.15 * box.height, 0, -0.15 * box.height);
            const bool isInside = lines == 0 || (moved.top >= map.area.top && moved.bottom() <= map.area.bottom());
            if (isInside && std::ranges::none_of(*labelled, std::bind_front(&Rect::overlaps, letters))) {
                labelled->push_back(letters);
                box = moved;
                return true;
            }
        }
        return false;
    }

    /// Paints a sentence that is wider than the plot on two lines or more, and returns whether it was so wide.
    bool wrapLabel(const Label& label, Point anchor) const {
        const double room = map.area.width - 12 * style.scale;
        std::size_t end = label.text.size();
        while (end != std::string::npos && style.textWidth(style.labelFont(), label.text.substr(0, end)) > room) {
            end = end > 0 ? label.text.rfind(' ', end - 1) : std::string::npos;
        }
        if (end == label.text.size() || end == std::string::npos) {
            return false;
        }
        const double top = std::max(anchor.y, map.area.top + style.lineHeight() / 2);
        (*this)(Label{label.x, label.y, label.text.substr(0, end), label.alarm, label.centred});
        (*this)(Label{label.x, map.y.at(map.fractionY(top + style.lineHeight())), label.text.substr(end + 1),
                      label.alarm, label.centred});
        return true;
    }

    void operator()(const Field& field) const { paintField(canvas, field, fieldImage(field, mark.role, theme()), map); }
    void operator()(const Picture& picture) const {
        canvas.picture(
            Rect::between(map.pixel(picture.x.low, picture.y.high), map.pixel(picture.x.high, picture.y.low)),
            picture.pixels, theme().greyscale);
    }

    /// How many points decide their size. Of a long series only those in view count, so that zooming in enlarges them.
    std::size_t crowdOf(const Points& points) const {
        constexpr std::size_t longSeries = 1000;
        std::size_t inView = 0;
        for (std::size_t i = 0; points.x.size() > longSeries && i < points.x.size(); ++i) {
            inView += map.area.contains(map.pixel(points.x[i], points.y[i])) ? 1 : 0;
        }
        return points.x.size() > longSeries ? inView : points.x.size();
    }

    void operator()(const Points& points) const {
        if (paintAsDensity(canvas, points, map, theme().line(mark.role), style.scale)) {
            return;
        }
        // Small multiples keep one size of point, unless one of them is crowded.
        const auto count = static_cast<double>(std::max<std::size_t>(crowdOf(points), inGrid ? 30 : 1));
        // How many full-sized points the plot has room for.
        const double room = std::min(40.0, map.area.width * map.area.height / (4500 * style.scale * style.scale));
        const double radius =
            points.size *
            markerRadius(mark.firstDraw >= 0 ? 3.2 : std::clamp(4.2 * std::pow(room / count, 0.28), 1.0, 4.2));
        // In a crowd, a point on a pixel that already has one adds nothing.
        const Rect grid = map.area.grown(2).rounded();
        const auto columns = static_cast<std::size_t>(grid.width);
        std::vector<bool> taken(count > 2000 ? columns * static_cast<std::size_t>(grid.height) : 0);
        for (std::size_t i = 0; i < points.x.size(); ++i) {
            const Point at = map.pixel(points.x[i], points.y[i]);
            if (!map.area.grown(0.5).contains(at)) {
                continue;
            }
            if (!taken.empty()) {
                const auto cell =
                    static_cast<std::size_t>(at.y - grid.top) * columns + static_cast<std::size_t>(at.x - grid.left);
                if (taken[cell]) {
                    continue;
                }
                taken[cell] = true;
            }
            const bool lit = mark.firstDraw >= 0 && mark.firstDraw + static_cast<int>(i) == litDraw;
            glyph(points.glyph, at, lit ? 1.6 * radius : radius, lit ? theme().ink : theme().line(mark.role));
        }
    }

    void glyph(Glyph kind, Point at, double radius, Colour colour) const {
        const auto shape = [&](std::initializer_list<Point> corners) {
            return transformed(corners, [&](const Point& corner) { return at + radius * corner; });
        };
        switch (kind) {
            case Glyph::Dot:
                if (radius > 2.4 * style.scale * style.inkScale) {
                    canvas.fillDisc(at, radius + style.scale * style.inkScale, withAlpha(theme().paper, 0.85));
                }
                canvas.fillDisc(at, radius,
                                radius > 1.5 * style.scale * style.inkScale || look.markerSize > 0
                                    ? colour
                                    : withAlpha(colour, 0.3));
                break;
            case Glyph::Ring:
                canvas.stroke({circleAbout(at, 1.8 * radius)}, {colour, 2.2 * lineUnit()});
                break;
            case Glyph::Tick:
                canvas.stroke({Polyline{at - Point{0, 6 * style.scale}, at + Point{0, 6 * style.scale}}},
                              {colour, 0.7 * radius});
                break;
            case Glyph::Diamond:
                canvas.fill(shape({{0, -1.5}, {1.5, 0}, {0, 1.5}, {-1.5, 0}}), colour);
                break;
            case Glyph::Triangle:
                canvas.fill(shape({{0, -1.5}, {1.4, 1.1}, {-1.4, 1.1}}), colour);
                break;
            case Glyph::Square:
                canvas.fill(shape({{-0.95, -0.95}, {0.95, -0.95}, {0.95, 0.95}, {-0.95, 0.95}}), colour);
                break;
            case Glyph::Cross:
                canvas.stroke({shape({{-1, -1}, {1, 1}}), shape({{-1, 1}, {1, -1}})}, {colour, 1.8 * lineUnit()});
                break;
        }
    }
};

/// Paints with the colour that the author has given the mark's layer, if any, in place of its role's.
void withLayerColour(const Mark& mark, const PanelLook& look, PlotStyle style,
                     const std::function<void(const PlotStyle&)>& paint) {
    if (!look.colours.contains(mark.layer) || std::holds_alternative<Field>(mark.shape)) {
        return paint(style);
    }
    Theme recoloured = *style.theme;
    recoloured.roles.at(static_cast<std::size_t>(mark.role)) = Colour(look.colours.at(mark.layer));
    style.theme = &recoloured;
    paint(style);
}

}  // namespace

void paintMarks(Canvas& canvas, const Panel& panel, const PlotMap& map, const PlotStyle& style, int litDraw) {
    bool tinted = false;
    std::vector<Rect> labelled;
    for (const Mark& mark : panel.marks) {
        const auto* field = std::get_if<Field>(&mark.shape);
        if (field != nullptr && field->tint) {
            if (!std::exchange(tinted, true)) {
                paintField(canvas, *field, tintImage(panel, *style.theme), map);
            }
        } else if (panel.shows(mark)) {
            withLayerColour(mark, panel.look, style, [&](const PlotStyle& own) {
                std::visit(ShapePainter{canvas, map, own, mark, panel.look, litDraw, panel.gridColumns > 0, &labelled},
                           mark.shape);
            });
        }
    }
}

void paintSwatch(Canvas& canvas, const Mark& mark, const PanelLook& look, const Rect& area, const PlotStyle& style) {
    const PlotMap map{.area = area};
    withLayerColour(mark, look, style, [&](const PlotStyle& swatchStyle) {
        const ShapePainter painter{canvas, map, swatchStyle, mark, look};
        std::visit(Overloaded{[&](const Curve& curve) { painter(Curve{{0.05, 0.95}, {0.5, 0.5}, curve.stroke}); },
                              [&](const Rule& rule) { painter(Rule{0.5, rule.stroke}); },
                              [&](const Band& /*band*/) { painter(Band{{0, 1}, {0.1, 0.1}, {0.9, 0.9}}); },
                              [&](const Bars& /*bars*/) { painter(Bars{{0.5}, {0.1}, {0.9}, 1}); },
                              [&](const Points& points) {
                                  painter.glyph(points.glyph, area.centre(), painter.markerRadius(3.5),
                                                swatchStyle.theme->line(mark.role));
                              },
                              [&](const auto& /*area*/) { painter(Region{{0, 1, 1, 0}, {0.1, 0.1, 0.9, 0.9}}); }},
                   mark.shape);
    });
}

}  // namespace credence
