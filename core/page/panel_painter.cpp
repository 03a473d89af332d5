#include "core/page/panel_painter.h"

#include "core/page/label_painter.h"

namespace credence {
namespace {

using Align = TextStyle::Align;

void paintLegend(Canvas& canvas, const Panel& panel, const PanelLayout& layout, const PlotStyle& style) {
    for (const LegendEntry& entry : layout.legend) {
        if (entry.withheld) {
            continue;
        }
        const Rect swatch{entry.area.left, entry.area.centre().y - 7 * style.scale, swatchWidth(style),
                          14 * style.scale};
        if (!entry.hidden) {
            paintSwatch(canvas, panel.marks[entry.mark], panel.look, swatch, style);
        }
        const Colour colour = entry.hidden ? style.theme->line(Role::Ghost) : style.theme->ink;
        paintLabel(canvas, entry.area.adjusted(swatch.width + 5 * style.scale, 0, 0, 0), entry.text,
                   {.font = style.smallFont(), .colour = colour, .struckOut = entry.hidden}, style);
    }
}

/// The first column is to the left and the figures to the right, in type as large as the rows allow. Columns are
/// equally wide if their text fits so. A single one is lines of text, with no heading.
void paintTable(Canvas& canvas, const std::vector<std::vector<std::string>>& whole, const Rect& area,
                const PlotStyle& style) {
    const auto wrapped = wrappedTable(whole, area.width, style);
    const auto& table = static_cast<double>(wrapped.size()) * (leastTypeSize + 2) <= area.height ? wrapped : whole;
    const bool ruled = table.front().size() > 1;
    const double height = std::min(area.height / static_cast<double>(table.size()), 1.5 * style.lineHeight());
    double size = std::min((ruled ? 13 : 15) * style.scale, (ruled ? 0.86 : 0.75) * height);
    Numbers widths = transformed(columnWidthsOf(table, {size}, style), [](double width) { return 1.05 * width; });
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
                        ruled && row % std::ssize(whole) == 0 ? style.theme->muted : style.theme->ink,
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
    const Interval extent = extentOf(field.values);
    const double slack = 0.02 * field.scale.span();
    const auto addTick = [&](double value, const std::string& text) {
        const double y = bar.bottom() - bar.height * field.scale.fractionOf(value);
        canvas.stroke({Polyline{{bar.right(), y}, {bar.right() + 3 * style.scale, y}}}, {style.theme->muted});
        const double left = bar.right() + 5 * style.scale;
        paintLabel(canvas, {left, y - style.lineHeight() / 2, layout.size.width - left, style.lineHeight()}, text,
                   {style.smallFont(), style.theme->muted}, style);
    };
    const auto endText = [&](double value) { return formatToResolution(value, field.scale.span() / 10); };
    addTick(field.scale.low, (extent.low < field.scale.low - slack ? "≤" : "") + endText(field.scale.low));
    addTick(field.scale.high, (extent.high > field.scale.high + slack ? "≥" : "") + endText(field.scale.high));
    for (const Tick& tick :
         chooseTicks({.range = field.scale}, std::min(6, static_cast<int>(bar.height / (2.5 * style.lineHeight()))))) {
        if (const double share = field.scale.fractionOf(tick.value);
            bar.height * std::min(share, 1 - share) > 1.3 * style.lineHeight()) {
            addTick(tick.value, tick.label);
        }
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
    if (panel.hasAxes && layout.frame == "box") {
        canvas.stroke({concatenated(layout.map.area.corners(), {layout.map.area.topLeft()})},
                      {style.theme->ink, inkedFrameWidth});
    }
    paintLabel(canvas, layout.heading.adjusted(0, 0, -headingInset, 0), panel.title,
               {style.titleFont(), style.theme->ink}, style);
    const Rect readout = layout.readout.adjusted(0, 0, layout.readout.top > layout.heading.top ? 0 : -headingInset, 0);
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
