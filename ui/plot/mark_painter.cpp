#include "ui/plot/mark_painter.h"

#include "ui/style/strings.h"

namespace credence {
namespace {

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

/// Paints one mark, whatever its shape.
struct ShapePainter {
    Canvas& canvas;
    const PlotMap& map;
    const PlotStyle& style;
    const Mark& mark;
    int litDraw;

    const Theme& theme() const { return *style.theme; }

    QPolygonF pixels(const Numbers& x, const Numbers& y) const {
        QPolygonF points(std::ssize(x));
        for (qsizetype i = 0; i < points.size(); ++i) {
            points[i] = map.pixel(x[i], y[i]);
        }
        return points;
    }

    LineStyle lineStyle(Stroke stroke, double thickness = 1) const {
        const QColor colour = theme().line(mark.role);
        const QList<qreal> dashes = theme().dashes(mark.role, stroke);
        if (litDraw >= 0 && mark.firstDraw == litDraw) {
            return {theme().ink, 2.4 * style.scale, {}};
        }
        if (stroke == Stroke::Halo) {
            return {withAlpha(colour, 0.22), 4 * thickness * style.scale, {}};
        }
        if (stroke == Stroke::Faint) {
            return {withAlpha(colour, 0.5), 1.1 * style.scale, dashes};
        }
        const double width = stroke == Stroke::Bold     ? 2.6
                             : stroke == Stroke::Dotted ? 2.2
                             : stroke == Stroke::Dashed ? 1.7
                                                        : 1.4;
        return {colour, width * thickness * style.scale, dashes};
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
        canvas.stroke(clipLine(QPolygonF{{x, map.area.bottom()}, {x, map.area.top()}}, map.area),
                      lineStyle(rule.stroke));
    }

    void operator()(const Bars& bars) const {
        const QColor colour =
            theme().greyscale && mark.role == Role::Approximation ? theme().line(Role::Ghost) : theme().line(mark.role);
        for (std::size_t i = 0; i < bars.x.size(); ++i) {
            const QRectF bar(map.pixel(bars.x[i] - bars.width / 2, bars.high[i]),
                             map.pixel(bars.x[i] + bars.width / 2, bars.low[i]));
            canvas.fill(clipPolygon(bar.normalized(), map.area), mixed(theme().paper, colour, 0.6));
        }
    }

    void operator()(const Label& label) const {
        const QPointF anchor = map.pixel(label.x, label.y);
        if (!map.area.adjusted(-1, -1, 1, 1).contains(anchor)) {
            return;
        }
        const QString text = translated(label.text);
        QRectF box(anchor + QPointF(5 * style.scale, -style.lineHeight() / 2),
                   QSizeF(textWidth(style.labelFont(), text), style.lineHeight()));
        if (box.right() > map.area.right()) {
            box.moveRight(anchor.x() - 5 * style.scale);
        }
        box.moveTop(std::max(map.area.top(), std::min(box.top(), map.area.bottom() - box.height())));
        if (label.alarm) {
            box.moveLeft(std::max(box.left(), map.area.left()));
            canvas.fill(box.adjusted(-4, 0, 4, 0), withAlpha(theme().paper, 0.92));
        }
        canvas.painter().setFont(style.labelFont());
        canvas.painter().setPen(label.alarm                ? theme().danger
                                : mark.role == Role::Guide ? theme().muted
                                                           : theme().line(mark.role));
        canvas.painter().drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }

    void operator()(const Field& field) const {
        const ColourScale colours(field, mark.role, theme());
        QImage image(field.columns, field.rows(), QImage::Format_RGB32);
        for (int row = 0; row < image.height(); ++row) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(image.height() - 1 - row));
            std::transform(field.values.begin() + std::ptrdiff_t{row} * field.columns,
                           field.values.begin() + std::ptrdiff_t{row + 1} * field.columns, line, std::cref(colours));
        }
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
        if (canvas.painter().device()->devType() == QInternal::Image) {
            canvas.painter().drawImage(shown, image, source);
            return;
        }
        // SVG and PDF would crop to whole pixels, and their viewers may not smooth.
        QImage fine((3 * shown.size()).toSize().boundedTo({1200, 1200}), QImage::Format_RGB32);
        QPainter resampler(&fine);
        resampler.setRenderHint(QPainter::SmoothPixmapTransform);
        resampler.drawImage(fine.rect(), image, source);
        resampler.end();
        canvas.painter().drawImage(shown, fine);
    }

    void operator()(const Points& points) const {
        const auto count = static_cast<double>(points.x.size());
        // How many full-sized points the plot has room for.
        const double room = std::min(40.0, map.area.width() * map.area.height() / (4500 * style.scale * style.scale));
        const double radius = style.scale * points.size *
                              (mark.firstDraw >= 0 ? 3.2 : std::clamp(4.2 * std::pow(room / count, 0.28), 1.0, 4.2));
        // In a crowd, a point on a pixel that already has one adds nothing.
        const QRect grid = map.area.adjusted(-2, -2, 2, 2).toAlignedRect();
        std::vector<bool> taken(count > 2000 ? static_cast<std::size_t>(grid.width()) * grid.height() : 0);
        for (std::size_t i = 0; i < points.x.size(); ++i) {
            const QPointF at = map.pixel(points.x[i], points.y[i]);
            if (std::isnan(at.x() + at.y()) || !map.area.adjusted(-0.5, -0.5, 0.5, 0.5).contains(at)) {
                continue;
            }
            if (!taken.empty()) {
                const auto cell = static_cast<std::size_t>(at.y() - grid.top()) * grid.width() +
                                  static_cast<std::size_t>(at.x() - grid.left());
                if (taken[cell]) {
                    continue;
                }
                taken[cell] = true;
            }
            const bool lit = mark.firstDraw >= 0 && mark.firstDraw + static_cast<int>(i) == litDraw;
            glyph(points.glyph, at, lit ? 1.6 * radius : radius, lit ? theme().ink : theme().line(mark.role));
        }
    }

    void glyph(Glyph kind, QPointF at, double radius, const QColor& colour) const {
        const auto shape = [&](std::initializer_list<QPointF> corners) {
            QPolygonF polygon;
            for (const QPointF& corner : corners) {
                polygon << at + radius * corner;
            }
            return polygon;
        };
        switch (kind) {
            case Glyph::Dot:
                if (radius > 2.4 * style.scale) {
                    canvas.fillDisc(at, radius + style.scale, withAlpha(theme().paper, 0.85));
                }
                canvas.fillDisc(at, radius, radius > 1.5 * style.scale ? colour : withAlpha(colour, 0.3));
                break;
            case Glyph::Ring: {
                QPolygonF circle;
                for (int step = 0; step <= 32; ++step) {
                    circle << at + 1.8 * radius * QPointF(std::cos(step * M_PI / 16), std::sin(step * M_PI / 16));
                }
                canvas.stroke({circle}, {colour, 2.2 * style.scale});
                break;
            }
            case Glyph::Tick:
                canvas.stroke({QPolygonF{at - QPointF(0, 6 * style.scale), at + QPointF(0, 6 * style.scale)}},
                              {colour, 0.7 * radius});
                break;
            case Glyph::Diamond:
                canvas.fill(shape({{0, -1.5}, {1.5, 0}, {0, 1.5}, {-1.5, 0}}), colour);
                break;
            case Glyph::Triangle:
                canvas.fill(shape({{0, -1.5}, {1.4, 1.1}, {-1.4, 1.1}}), colour);
                break;
            case Glyph::Cross:
                canvas.stroke({shape({{-1, -1}, {1, 1}}), shape({{-1, 1}, {1, -1}})}, {colour, 1.8 * style.scale});
                break;
        }
    }
};

}  // namespace

void paintMarks(Canvas& canvas, const Panel& panel, const PlotMap& map, const PlotStyle& style, int litDraw) {
    for (const Mark& mark : panel.marks) {
        if (panel.shows(mark)) {
            std::visit(ShapePainter{canvas, map, style, mark, litDraw}, mark.shape);
        }
    }
}

void paintSwatch(Canvas& canvas, const Mark& mark, const QRectF& area, const PlotStyle& style) {
    const PlotMap map{.area = area};
    const ShapePainter painter{canvas, map, style, mark, -1};
    std::visit(Overloaded{[&](const Curve& curve) { painter(Curve{{0.05, 0.95}, {0.5, 0.5}, curve.stroke}); },
                          [&](const Rule& rule) { painter(Rule{0.5, rule.stroke}); },
                          [&](const Band& /*band*/) { painter(Band{{0, 1}, {0.1, 0.1}, {0.9, 0.9}}); },
                          [&](const Bars& /*bars*/) { painter(Bars{{0.5}, {0.1}, {0.9}, 1}); },
                          [&](const Points& points) {
                              painter.glyph(points.glyph, area.center(), 3.5 * style.scale,
                                            style.theme->line(mark.role));
                          },
                          [&](const auto& /*area*/) { painter(Region{{0, 1, 1, 0}, {0.1, 0.1, 0.9, 0.9}}); }},
               mark.shape);
}

QImage colourStrip(const Field& field, Role role, const Theme& theme) {
    const ColourScale colours(field, role, theme);
    QImage strip(1, 128, QImage::Format_RGB32);
    for (int row = 0; row < strip.height(); ++row) {
        strip.setPixel(0, row, colours(field.scale.at(1 - row / (strip.height() - 1.0))));
    }
    return strip;
}

}  // namespace credence
