#include "ui/plot/panel_painter.h"

#include "core/base/text.h"
#include "ui/plot/chart_axes.h"
#include "ui/plot/field_painter.h"
#include "ui/plot/mark_painter.h"
#include "ui/style/strings.h"

namespace credence {
namespace {

/// One line, cut short if it does not fit.
void paintText(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text, const QFont& font,
               const QColor& colour) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     textWidth(font, text) <= area.width() + 1
                         ? text
                         : QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width()));
}

void paintLegend(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    for (const LegendEntry& entry : layout.legend) {
        if (entry.withheld) {
            continue;
        }
        const QRectF swatch(entry.area.left(), entry.area.center().y() - 7 * style.scale, swatchWidth(style),
                            14 * style.scale);
        if (!entry.hidden) {
            paintSwatch(canvas, panel.marks[entry.mark], swatch, style);
        }
        QFont font = style.smallFont();
        font.setStrikeOut(entry.hidden);
        paintText(canvas.painter(), entry.area.adjusted(swatch.width() + 5 * style.scale, 0, 0, 0), Qt::AlignLeft,
                  entry.text, font, entry.hidden ? style.theme->line(Role::Ghost) : style.theme->ink);
    }
}

/// The first column is to the left and the figures to the right, in type as large as the rows allow.
void paintTable(QPainter& painter, const std::vector<std::vector<std::string>>& table, const QRectF& area,
                const PlotStyle& style) {
    const double height = std::min(area.height() / static_cast<double>(table.size()), 1.5 * style.lineHeight());
    const double size = std::min(13 * style.scale, 0.86 * height);
    const double width = std::min(area.width() / static_cast<double>(table.front().size()), 15 * size);
    for (int row = 0; row < std::ssize(table); ++row) {
        const QRectF line(area.left(), area.top() + row * height, width * static_cast<double>(table.front().size()),
                          height);
        if (row % 2 == 1) {
            painter.fillRect(line, style.theme->surface);
        }
        for (int column = 0; column < std::ssize(table[row]); ++column) {
            paintText(painter, {line.left() + column * width + 4, line.top(), width - 8, height},
                      column == 0 ? Qt::AlignLeft : Qt::AlignRight, translated(table[row][column]), typeface(size),
                      row == 0 ? style.theme->muted : style.theme->ink);
        }
    }
}

void paintColourBar(QPainter& painter, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    const Field& field = std::get<Field>(fieldsOf(panel).front()->shape);
    if (std::ranges::all_of(field.values, [](double value) { return std::isnan(value); })) {
        return;
    }
    const QRectF& bar = layout.colourBar;
    painter.drawImage(bar, colourStrip(panel, *style.theme));
    painter.setPen(style.theme->border);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bar);
    if (!panel.hasAxes && std::ranges::none_of(field.values, [](double value) { return std::isnan(value); })) {
        painter.drawRect(layout.map.area);
    }
    Numbers values{field.scale.low, field.scale.high};
    const double zeroFromEnd = bar.height() * std::min(field.scale.fractionOf(0), 1 - field.scale.fractionOf(0));
    if (zeroFromEnd > style.lineHeight()) {
        values.push_back(0);
    }
    for (const double value : values) {
        const QRectF area(bar.right() + 4 * style.scale,
                          bar.bottom() - bar.height() * field.scale.fractionOf(value) - style.lineHeight() / 2,
                          layout.size.width() - bar.right() - 4 * style.scale, style.lineHeight());
        paintText(painter, area, Qt::AlignLeft,
                  QString::fromStdString(formatToResolution(value, field.scale.span() / 10)), style.smallFont(),
                  style.theme->muted);
    }
}

}  // namespace

void setPlotRenderHints(QPainter& painter) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
}

void paintBackdrop(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    QPainter& painter = canvas.painter();
    paintLegend(canvas, panel, layout, style);
    if (!panel.hasAxes) {
        return;
    }
    paintAxes(painter, layout, style);
    if (style.titlesX) {
        paintText(painter, layout.xTitle, Qt::AlignHCenter, translated(panel.x.label), style.labelFont(),
                  style.theme->ink);
    }
    if (!style.titlesY) {
        return;
    }
    painter.save();
    painter.translate(layout.yTitle.bottomLeft());
    painter.rotate(-90);
    paintText(painter, {{0, 0}, layout.yTitle.size().transposed()}, Qt::AlignHCenter, translated(panel.y.label),
              style.labelFont(), style.theme->ink);
    painter.restore();
}

void paintContent(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style, int litDraw,
                  double headingInset) {
    QPainter& painter = canvas.painter();
    const QString title = translated(panel.title);
    const QString readout = QString::fromStdString(panel.readout);
    QRectF heading = layout.heading.adjusted(0, 0, -headingInset, 0);
    paintText(painter, heading, Qt::AlignLeft, title, style.titleFont(), style.theme->ink);
    heading.setLeft(heading.left() + textWidth(style.titleFont(), title) + 14 * style.scale);
    // Half a number would mislead, so a readout shows whole or not at all.
    if (textWidth(style.smallFont(), readout) <= heading.width()) {
        paintText(painter, heading, Qt::AlignLeft, readout, style.smallFont(), style.theme->muted);
    }
    paintMarks(canvas, panel, layout.map, style, litDraw);
    if (!panel.table.empty()) {
        paintTable(painter, panel.table, layout.map.area, style);
    }
    if (!layout.colourBar.isEmpty()) {
        paintColourBar(painter, panel, layout, style);
    }
}

}  // namespace credence
