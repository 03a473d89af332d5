#include "core/page/panel_painter.h"

namespace credence {
namespace {

using Align = TextStyle::Align;

/// As Canvas::text, for a label that may hold mathematics.
void paintLabel(Canvas& canvas, const Rect& area, const std::string& label, TextStyle look, const PlotStyle& style) {
    if (!label.starts_with(mathsMark)) {
        return canvas.text(area, label, look);
    }
    const Font font = look.font;
    const double room = look.upwards ? area.height : area.width;
    double along = std::max(0.0, room - style.labelWidth(font, label)) *
                   static_cast<int>(std::exchange(look.align, Align::Left)) / 2;
    for (const TextRun& run : runsOf(label)) {
        look.font = run.level == 0 ? font : PlotStyle::scriptFont(font);
        const double rise = 0.28 * run.level * font.pixelSize;
        canvas.text(look.upwards ? area.adjusted(-rise, 0, -rise, -along) : area.adjusted(along, -rise, 0, -rise),
                    run.text, look);
        along += style.textWidth(look.font, run.text);
    }
}

void paintLegend(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    for (const LegendEntry& entry : layout.legend) {
        if (entry.withheld) {
            continue;
        }
        const Rect swatch{entry.area.left, entry.area.centre().y - 7 * style.scale, swatchWidth(style),
                          14 * style.scale};
        if (!entry.hidden) {
            paintSwatch(canvas, panel.marks[entry.mark], swatch, style);
        }
        const Colour colour = entry.hidden ? style.theme->line(Role::Ghost) : style.theme->ink;
        paintLabel(canvas, entry.area.adjusted(swatch.width + 5 * style.scale, 0, 0, 0), entry.text,
                   {.font = style.smallFont(), .colour = colour, .struckOut = entry.hidden}, style);
    }
}

/// The first column is to the left and the figures to the right, in type as large as the rows allow. Columns are
/// equally wide if their text fits so. A single one is lines of text, with no heading.
void paintTable(Canvas& canvas, const std::vector<std::vector<std::string>>& table, const Rect& area,
                const PlotStyle& style) {
    const bool ruled = table.front().size() > 1;
    const double height = std::min(area.height / static_cast<double>(table.size()), 1.5 * style.lineHeight());
    double size = std::min((ruled ? 13 : 15) * style.scale, (ruled ? 0.86 : 0.75) * height);
    Numbers widths(table.front().size());
    for (const std::vector<std::string>& row : table) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], 1.03 * style.labelWidth({size}, row[column]));
        }
    }
    const auto count = static_cast<double>(widths.size());
    const double needed = std::accumulate(widths.begin(), widths.end(), 0.0);
    const double shrink = std::clamp((area.width - 8 * count) / needed, 0.5, 1.0);
    const double even = std::min(area.width / count, 15 * size);
    const double spare = std::clamp((area.width - shrink * needed) / count, 8.0, 8 * size);
    widths = transformed(widths, [&, fits = extentOf(widths).high + 8 <= even](double width) {
        return fits ? even : shrink * width + spare;
    });
    size *= shrink;
    for (int row = 0; row < std::ssize(table); ++row) {
        Rect cell{area.left, area.top + row * height, std::accumulate(widths.begin(), widths.end(), 0.0), height};
        if (ruled && row % 2 == 1) {
            canvas.fill(cell.corners(), style.theme->surface);
        }
        for (std::size_t column = 0; column < table[row].size(); cell.left += widths[column++]) {
            paintLabel(canvas, {cell.left + 4, cell.top, widths[column] - 8, height}, table[row][column],
                       {{size},
                        ruled && row == 0 ? style.theme->muted : style.theme->ink,
                        column == 0 ? Align::Left : Align::Right},
                       style);
        }
    }
}

void paintColourBar(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    const Field& field = std::get<Field>(fieldsOf(panel).front()->shape);
    if (std::ranges::all_of(field.values, [](double value) { return std::isnan(value); })) {
        return;
    }
    const Rect& bar = layout.colourBar;
    canvas.bitmap(bar, colourStrip(panel, *style.theme), std::nullopt);
    canvas.frame(bar, style.theme->border);
    if (!panel.hasAxes && std::ranges::none_of(field.values, [](double value) { return std::isnan(value); })) {
        canvas.frame(layout.map.area, style.theme->border);
    }
    Numbers values{field.scale.low, field.scale.high};
    const double zeroFromEnd = bar.height * std::min(field.scale.fractionOf(0), 1 - field.scale.fractionOf(0));
    if (zeroFromEnd > style.lineHeight()) {
        values.push_back(0);
    }
    for (const double value : values) {
        const Rect area{bar.right() + 4 * style.scale,
                        bar.bottom() - bar.height * field.scale.fractionOf(value) - style.lineHeight() / 2,
                        layout.size.width - bar.right() - 4 * style.scale, style.lineHeight()};
        canvas.text(area, formatToResolution(value, field.scale.span() / 10), {style.smallFont(), style.theme->muted});
    }
}

}  // namespace

void paintLitMark(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style,
                  const std::string& mark) {
    canvas.fill(layout.map.area.grown(1).corners(), withAlpha(style.theme->paper, 0.78));
    Panel lit = panel;
    std::erase_if(lit.marks, [&](const Mark& other) { return panel.slot() + "/" + other.layer != mark; });
    paintMarks(canvas, lit, layout.map, {style.theme, style.textWidth, 1.25 * style.scale}, -1);
}

void paintBackdrop(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    if (layout.legendPlate.isEmpty()) {
        paintLegend(canvas, panel, layout, style);
    }
    if (!panel.hasAxes) {
        return;
    }
    canvas.axes(layout, style);
    if (style.titlesX) {
        paintLabel(canvas, layout.xTitle, panel.x.label, {style.labelFont(), style.theme->ink, Align::Centre}, style);
    }
    if (style.titlesY) {
        paintLabel(canvas, layout.yTitle, panel.y.label, {style.labelFont(), style.theme->ink, Align::Centre, true},
                   style);
    }
}

void paintContent(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style, int litDraw,
                  double headingInset) {
    paintMarks(canvas, panel, layout.map, style, litDraw);
    paintLabel(canvas, layout.heading.adjusted(0, 0, -headingInset, 0), panel.title,
               {style.titleFont(), style.theme->ink}, style);
    const Rect readout = layout.readout.adjusted(0, 0, -headingInset, 0);
    // Half a number would mislead, so a readout shows whole or not at all.
    if (style.textWidth(style.smallFont(), panel.readout) <= readout.width) {
        canvas.text(readout, panel.readout, {style.smallFont(), style.theme->muted});
    }
    if (!layout.legendPlate.isEmpty()) {
        canvas.fill(layout.legendPlate.corners(), withAlpha(style.theme->paper, 0.88));
        canvas.frame(layout.legendPlate, style.theme->border);
        paintLegend(canvas, panel, layout, style);
    }
    if (!panel.table.empty()) {
        paintTable(canvas, panel.table, layout.map.area, style);
    }
    if (!layout.colourBar.isEmpty()) {
        paintColourBar(canvas, panel, layout, style);
    }
}

}  // namespace credence
