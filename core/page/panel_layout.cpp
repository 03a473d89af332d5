#include "core/page/panel_layout.h"

namespace credence {
namespace {

/// Front marks come first, since they matter most. Each entry has its size but no place yet.
std::vector<LegendEntry> legendEntries(const Panel& panel, const PlotStyle& style) {
    const Font font = style.smallFont();
    std::vector<LegendEntry> entries;
    for (std::size_t i = 0; i < panel.marks.size(); ++i) {
        const Mark& mark = panel.marks[i];
        if (mark.legend.empty() || std::ranges::count(entries, mark.layer, &LegendEntry::layer) > 0) {
            continue;
        }
        const Rect area{0, 0, swatchWidth(style) + 5 * style.scale + style.textWidth(font, mark.legend),
                        style.lineHeight()};
        entries.push_back({i, mark.layer, mark.legend, area, mark.role, !panel.shows(mark),
                           std::ranges::count(panel.withheldLayers, mark.layer) > 0});
    }
    std::ranges::reverse(entries);
    return entries;
}

/// Sets the entries in lines within `width`, and gives the number of lines.
int flow(std::vector<LegendEntry>& entries, Point corner, double width, const PlotStyle& style) {
    int rows = 0;
    double x = 0;
    for (LegendEntry& entry : entries) {
        if (rows == 0 || x + entry.area.width > width) {
            ++rows;
            x = 0;
        }
        entry.area.left = corner.x + x;
        entry.area.top = corner.y + (rows - 1) * style.lineHeight();
        x += entry.area.width + 12 * style.scale;
    }
    return rows;
}

double widestLabel(const std::vector<Tick>& ticks, const PlotStyle& style) {
    const Font font = style.smallFont();
    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, style.textWidth(font, tick.label));
    }
    return widest;
}

/// As many as fit without touching.
std::vector<Tick> ticksAcross(const Axis& axis, double width, const PlotStyle& style) {
    for (int count = std::clamp(static_cast<int>(width / (48 * style.scale)), 2, 10);; --count) {
        std::vector<Tick> ticks = chooseTicks(axis, count);
        const double room =
            ticks.size() < 2 ? width : width * (axis.fractionOf(ticks[1].value) - axis.fractionOf(ticks[0].value));
        if (count <= 2 || room > widestLabel(ticks, style) + 14 * style.scale) {
            return ticks;
        }
    }
}

}  // namespace

PanelLayout::PanelLayout(const Panel& panel, Size panelSize, const PlotStyle& style, int leastLegendRows)
    : size(panelSize), map{panel.x, panel.y, {}}, legend(legendEntries(panel, style)) {
    const double unit = style.scale;
    const double line = style.lineHeight();
    const Rect inner = Rect{0, 0, size.width, size.height}.adjusted(10 * unit, 6 * unit, -17 * unit, -4 * unit);
    heading = {inner.left, inner.top, inner.width, line + 2 * unit};
    readout = style.narrow && !panel.readout.empty()
                  ? Rect{inner.left, heading.bottom(), inner.width, line}
                  : heading.adjusted(style.textWidth(style.titleFont(), panel.title) + 14 * unit, 0, 0, 0);
    const bool hasField =
        std::ranges::any_of(panel.marks, [](const Mark& mark) { return std::holds_alternative<Field>(mark.shape); });
    const double barRoom = hasField ? 46 * unit : 0;

    // A wide panel can spare room for longer labels, and then keeps its plot still as it zooms.
    const double leastLabelRoom = (size.width > 500 * unit ? 34 : 20) * unit;

    const auto plotWithin = [&](double top, double right) {
        if (!panel.hasAxes) {
            const double margin = hasField ? line / 2 : 0;  // for the colour bar's end labels
            Rect room = Rect::between(Point{inner.left, top + 2 * unit + margin},
                                      Point{right - barRoom, inner.bottom() - margin})
                            .atLeast(10);
            if (panel.square) {
                room = room.height * panel.aspect <= room.width
                           ? Rect{room.left, room.top, room.height * panel.aspect, room.height}
                           : Rect{room.left, room.top, room.width, room.width / panel.aspect};
            }
            return room;
        }
        Rect area = Rect::between(Point{0, top + 7 * unit},
                                  Point{right - barRoom, inner.bottom() - (style.titlesX ? 2 : 1) * line - 6 * unit});
        yTicks = chooseTicks(panel.y, std::clamp(static_cast<int>(area.height / (30 * unit)), 2, 8));
        area = area.adjusted(inner.left + (style.titlesY ? line : 0) +
                                 std::max(widestLabel(yTicks, style), leastLabelRoom) + 10 * unit,
                             0, 0, 0)
                   .atLeast(10);
        if (panel.square) {
            area.width = area.height = std::min(area.width, area.height);
        }
        return area.rounded();
    };
    // A short legend shares the title's line.
    const double titleWidth = style.textWidth(style.titleFont(), panel.title) + 16 * unit;
    const bool onTitleLine = panel.readout.empty() && leastLegendRows == 0 && !panel.square &&
                             flow(legend, heading.topLeft() + Point{titleWidth, unit}, inner.width, style) == 1 &&
                             legend.back().area.right() < inner.right() - 12;
    legendRows =
        onTitleLine ? 0 : std::max(leastLegendRows, flow(legend, {heading.left, readout.bottom()}, inner.width, style));
    map.area = plotWithin(readout.bottom() + legendRows * line, inner.right());

    // A square plot often leaves room beside it, and is larger with its legend there.
    if (panel.square && !legend.empty()) {
        const double widest =
            std::ranges::max(legend, {}, [](const LegendEntry& entry) { return entry.area.width; }).area.width;
        const Rect beside = plotWithin(readout.bottom(), inner.right() - widest - 4 * unit);
        if (beside.width >= map.area.width) {
            map.area = beside;
            flow(legend, {beside.right() + barRoom + 12 * unit, beside.top}, 0, style);
            legendRows = 0;
        } else {
            map.area = plotWithin(readout.bottom() + legendRows * line, inner.right());
        }
    }
    xTicks = ticksAcross(panel.x, map.area.width, style);
    // Half a number would mislead, and narrowing the plot for it would make the axes move during a pan.
    std::erase_if(xTicks, [&](const Tick& tick) {
        return map.area.left + panel.x.fractionOf(tick.value) * map.area.width + widestLabel({tick}, style) / 2 >
               size.width;
    });
    xTitle = {map.area.left - 20 * unit, map.area.bottom() + line + 5 * unit, map.area.width + 40 * unit, line};
    yTitle = {inner.left, map.area.top - 20 * unit, line, map.area.height + 40 * unit};
    if (hasField) {
        colourBar = {map.area.right() + 8 * unit, map.area.top, 9 * unit, map.area.height};
    }
}

}  // namespace credence
