#include "core/page/panel_layout.h"

#include "core/page/label_painter.h"

namespace credence {
namespace {

/// Front marks come first, since they matter most. Each entry has its size but no place yet.
std::vector<LegendEntry> legendEntries(const Panel& panel, const PlotStyle& style) {
    const Font font = style.smallFont();
    std::vector<LegendEntry> entries;
    for (std::size_t i = 0; i < panel.marks.size(); ++i) {
        const Mark& mark = panel.marks[i];
        if (mark.legend.empty() || panel.legend == "none" ||
            std::ranges::count(entries, mark.layer, &LegendEntry::layer) > 0) {
            continue;
        }
        const Rect area{0, 0, swatchWidth(style) + 5 * style.scale + style.labelWidth(font, mark.legend),
                        style.lineHeight()};
        entries.push_back({i, mark.layer, mark.legend, area, mark.role, !panel.shows(mark),
                           std::ranges::count(panel.withheldLayers, mark.layer) > 0});
    }
    std::ranges::reverse(entries);
    return entries;
}

/// Sets the entries in lines within `width`, and gives the number of lines.
int flowGreedily(std::vector<LegendEntry>& entries, Point corner, double width, const PlotStyle& style) {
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

/// The same within the least width that needs no more lines, so that they are about equally full.
int flow(std::vector<LegendEntry>& entries, Point corner, double width, const PlotStyle& style) {
    const int rows = flowGreedily(entries, corner, width, style);
    const double step = 8 * style.scale;
    while (rows > 1 && width > step && flowGreedily(entries, corner, width - step, style) == rows) {
        width -= step;
    }
    return flowGreedily(entries, corner, width, style);
}

double widestLabel(const std::vector<Tick>& ticks, const PlotStyle& style) {
    const Font font = style.smallFont();
    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, style.textWidth(font, tick.label));
    }
    return widest;
}

/// Of named ticks that would overlap, only every so many.
std::vector<Tick> thinned(const Axis& axis, std::vector<Tick> ticks, double length, double needed) {
    if (axis.ticks.empty() || ticks.size() < 3) {
        return ticks;
    }
    const double room = length * std::abs(axis.fractionOf(ticks[1].value) - axis.fractionOf(ticks[0].value));
    const auto stride = static_cast<std::size_t>(std::clamp(std::ceil(needed / room), 1.0, 1e6));
    std::vector<Tick> kept;
    for (std::size_t i = 0; i < ticks.size(); i += stride) {
        kept.push_back(ticks[i]);
    }
    return kept;
}

/// As many as fit without touching.
std::vector<Tick> ticksAcross(const Axis& axis, double width, const PlotStyle& style) {
    for (int count = std::clamp(static_cast<int>(width / (48 * style.scale)), 2, 10);; --count) {
        std::vector<Tick> ticks = chooseTicks(axis, count);
        const double room =
            ticks.size() < 2 ? width : width * (axis.fractionOf(ticks[1].value) - axis.fractionOf(ticks[0].value));
        if (count <= 2 || room > widestLabel(ticks, style) + 14 * style.scale) {
            return thinned(axis, ticks, width, widestLabel(ticks, style) + 2);
        }
    }
}

double widestEntry(const std::vector<LegendEntry>& entries) {
    return std::ranges::max(transformed(entries, [](const LegendEntry& entry) { return entry.area.width; }));
}

/// How much of the marks a box would cover, where a point counts for more than a place on a curve.
double covered(const Panel& panel, const PlotMap& map, const Rect& box) {
    double total = 0;
    const auto add = [&](const Numbers& x, const Numbers& low, const Numbers& high, double weight) {
        for (std::size_t i = 0; i < x.size(); ++i) {
            total += box.contains({map.pixelX(x[i]),
                                   std::max(map.pixelY(high[i]), std::min(box.centre().y, map.pixelY(low[i])))})
                         ? weight
                         : 0;
        }
    };
    for (const Mark& mark : panel.onPaper().marks) {
        std::visit(Overloaded{[&](const Curve& curve) { add(curve.x, curve.y, curve.y, 1); },
                              [&](const Band& band) { add(band.x, band.low, band.high, 0.5); },
                              [&](const Points& points) { add(points.x, points.y, points.y, 20); },
                              [](const auto& /*other*/) {}},
                   mark.shape);
    }
    return total;
}

/// In the corner that the panel names, or else the emptiest.
Rect plateFor(const Panel& panel, const PlotMap& map, Size size, double margin) {
    const Rect room = map.area.grown(-margin);
    std::map<std::string, Rect> corners;
    for (const auto& [height, top] : {std::pair{"upper-", room.top}, {"lower-", room.bottom() - size.height}}) {
        corners[height + std::string("left")] = {room.left, top, size.width, size.height};
        corners[height + std::string("right")] = {room.right() - size.width, top, size.width, size.height};
    }
    return corners.contains(panel.legend) ? corners.at(panel.legend)
                                          : std::ranges::min_element(corners, {}, [&](const auto& corner) {
                                                return covered(panel, map, corner.second);
                                            })->second;
}

/// Sets the legend, and the plot in the room that is left. `plotWithin` takes the plot's top and right edges.
void placeLegend(PanelLayout& layout, const Panel& panel, const PlotStyle& style, int leastRows, double barRoom,
                 const std::function<Rect(double, double)>& plotWithin) {
    std::vector<LegendEntry>& legend = layout.legend;
    const Rect& heading = layout.heading;
    const double unit = style.scale;
    const double top = layout.readout.bottom();
    if (!legend.empty() && (panel.legend == "inside" || panel.legend.find('-') != std::string::npos)) {
        layout.map.area = plotWithin(top, heading.right());
        layout.legendPlate = plateFor(
            panel, layout.map,
            {widestEntry(legend) + 10 * unit, static_cast<double>(legend.size()) * style.lineHeight() + 6 * unit},
            7 * unit);
        flow(legend, layout.legendPlate.topLeft() + Point{5 * unit, 3 * unit}, 0, style);
        return;
    }
    // A short legend shares the title's line.
    const double titleWidth = style.labelWidth(style.titleFont(), panel.title) + 16 * unit;
    const bool onTitleLine = !heading.isEmpty() && panel.readout.empty() && leastRows == 0 && !panel.square &&
                             flow(legend, heading.topLeft() + Point{titleWidth, unit}, heading.width, style) == 1 &&
                             legend.back().area.right() < heading.right() - 12;
    layout.legendRows = onTitleLine ? 0 : std::max(leastRows, flow(legend, {heading.left, top}, heading.width, style));
    const double below = top + layout.legendRows * style.lineHeight();
    layout.map.area = plotWithin(below, heading.right());
    if (legend.empty() || (panel.legend != "right" && (!panel.square || panel.legend == "above"))) {
        return;
    }
    // A square plot often leaves room beside it, and is larger with its legend there.
    const Rect beside = plotWithin(top, heading.right() - widestEntry(legend) - 4 * unit);
    if (panel.legend == "right" || beside.width >= layout.map.area.width) {
        layout.map.area = beside;
        flow(legend, {panel.isKey ? heading.left : beside.right() + barRoom + 12 * unit, beside.top}, 0, style);
        layout.legendRows = 0;
    } else {
        layout.map.area = plotWithin(below, heading.right());
    }
}

/// For the y axis's title and numbers.
double roomBesideY(const std::vector<Tick>& ticks, const PlotStyle& style, double leastLabelRoom) {
    return (style.titlesY ? style.lineHeight() : 0) +
           (style.numbersY ? std::max(widestLabel(ticks, style), leastLabelRoom) + 10 * style.scale : 9 * style.scale);
}

/// Beside the title if it fits there, and otherwise on a line of its own.
Rect readoutArea(const Panel& panel, const Rect& heading, const PlotStyle& style) {
    const Rect beside = heading.adjusted(style.labelWidth(style.titleFont(), panel.title) + 14 * style.scale, 0, 0, 0);
    const double buttonRoom = style.tight ? 0 : 16;
    const bool fits = !style.narrow && style.textWidth(style.smallFont(), panel.readout) + buttonRoom <= beside.width;
    return fits || panel.readout.empty() ? beside
                                         : Rect{heading.left, heading.bottom(), heading.width, style.lineHeight()};
}

Rect largestWithin(const Rect& room, double aspect) {
    return room.height * aspect <= room.width ? Rect{room.left, room.top, room.height * aspect, room.height}
                                              : Rect{room.left, room.top, room.width, room.width / aspect};
}

}  // namespace

PanelLayout::PanelLayout(const Panel& panel, Size panelSize, const PlotStyle& style, int leastLegendRows)
    : size(panelSize),
      map{panel.x, panel.y, {}},
      legend(legendEntries(panel, style)),
      hasGrid(panel.look.grid.value_or(true)),
      frame(panel.look.frame) {
    const double unit = style.scale;
    const double line = style.lineHeight();
    const Rect whole{0, 0, size.width, size.height};
    const Rect inner =
        style.tight ? whole.adjusted(1, 0, -9 * unit, 0) : whole.adjusted(10 * unit, 6 * unit, -17 * unit, -4 * unit);
    heading = {inner.left, inner.top, inner.width, panel.title.empty() && panel.readout.empty() ? 0 : line + 2 * unit};
    readout = readoutArea(panel, heading, style);
    const bool hasField =
        std::ranges::any_of(panel.marks, [](const Mark& mark) { return std::holds_alternative<Field>(mark.shape); });
    const double barRoom = hasField ? 50 * unit : 0;

    // A wide panel can spare room for longer labels, and then keeps its plot still as it zooms.
    const double usualLabelRoom = (size.width > 500 * unit ? 34 : 20) * unit;
    const double leastLabelRoom = panel.gridColumns > 0 ? 0 : usualLabelRoom;

    const auto plotWithin = [&](double top, double right) {
        if (!panel.hasAxes) {
            const double margin = hasField ? line / 2 : 0;  // for the colour bar's end labels
            const Rect room = Rect::between(Point{inner.left, top + 2 * unit + margin},
                                            Point{right - barRoom, inner.bottom() - margin})
                                  .atLeast(10);
            return panel.square ? largestWithin(room, panel.aspect) : room;
        }
        Rect area = Rect::between(
            Point{0, top + 7 * unit},
            Point{right - barRoom,
                  inner.bottom() - ((style.titlesX ? 1 : 0) + (style.numbersX ? 1 : 0)) * line - 6 * unit});
        yTicks = thinned(panel.y, chooseTicks(panel.y, std::clamp(static_cast<int>(area.height / (30 * unit)), 2, 8)),
                         area.height, style.smallFont().pixelSize);
        yTicks.resize(panel.look.hidesYTicks ? 0 : yTicks.size());
        area = area.adjusted(inner.left + roomBesideY(yTicks, style, leastLabelRoom), 0, 0, 0).atLeast(10);
        if (panel.square) {
            area.width = area.height = std::min(area.width, area.height);
        }
        return area.rounded();
    };
    placeLegend(*this, panel, style, leastLegendRows, barRoom, plotWithin);
    const Interval across = style.plotAcross.value_or(Interval{map.area.left, map.area.right()});
    const Interval down = style.plotDown.value_or(Interval{map.area.top, map.area.bottom()});
    if (const Rect aligned = Rect::between({across.low, down.low}, {across.high, down.high});
        aligned != map.area && legendPlate.isEmpty()) {
        map.area = aligned;
    } else if (aligned != map.area) {
        placeLegend(*this, panel, style, leastLegendRows, barRoom,
                    [&](double /*top*/, double /*right*/) { return aligned; });
    }
    xTicks = panel.look.hidesXTicks ? std::vector<Tick>{} : ticksAcross(panel.x, map.area.width, style);
    // Half a number would mislead, and narrowing the plot for it would make the axes move during a pan.
    std::erase_if(xTicks, [&](const Tick& tick) {
        return map.area.left + panel.x.fractionOf(tick.value) * map.area.width + widestLabel({tick}, style) / 2 >
               size.width;
    });
    // A title is centred on the plot, and moves off centre only to stay within the panel.
    const auto roomFor = [&](const std::string& label, double centre, Interval limits) {
        const double length = std::min(style.labelWidth(style.labelFont(), label) + 2, limits.span());
        return around(std::max(limits.low + length / 2, std::min(centre, limits.high - length / 2)), length / 2);
    };
    const Interval xRoom = roomFor(panel.x.label, map.area.centre().x, {2, size.width - 2});
    const Interval yRoom =
        roomFor(panel.y.label, map.area.centre().y, {readout.bottom() + legendRows * line, size.height - 2});
    xTitle = {xRoom.low, map.area.bottom() + line + 5 * unit, xRoom.span(), line};
    yTitle = {inner.left, yRoom.low, line, yRoom.span()};
    if (hasField) {
        colourBar = {map.area.right() + 8 * unit, map.area.top, 9 * unit, map.area.height};
    }
}

Size leastSizeOf(const Panel& panel, const PlotStyle& plain) {
    const PlotStyle style{.theme = plain.theme, .textWidth = plain.textWidth, .scale = 0.8};
    const double margins = 27 * style.scale + 12;
    const double line = style.lineHeight();
    double width = style.labelWidth(style.titleFont(), panel.title) + margins;
    if (!panel.table.empty()) {
        const Numbers columns = columnWidthsOf(panel.table, {leastTypeSize + 1}, style);
        return {
            std::max(width, std::accumulate(columns.begin(), columns.end(), 9.0 * static_cast<double>(columns.size())) +
                                margins),
            (static_cast<double>(panel.table.size()) + 2.2) * (line + 1)};
    }
    std::vector<LegendEntry> legend = legendEntries(panel, style);
    width = std::max(width, legend.empty() ? 0 : widestEntry(legend) + margins);
    if (!panel.hasAxes) {
        return {std::max(width, 80.0), 80};
    }
    const Size plot = panel.sharesAxes || panel.square ? Size{85, 60} : Size{120, 75};
    const bool hasField =
        std::ranges::any_of(panel.marks, [](const Mark& mark) { return std::holds_alternative<Field>(mark.shape); });
    width = std::max(
        {width, plot.width + std::max(20.0, widestLabel(panel.y.ticks, style)) + line + margins + (hasField ? 40 : 0),
         style.labelWidth({leastTypeSize}, panel.x.label) + 8});
    const double above = (1.6 + flowGreedily(legend, {}, std::max(width, 260.0) - margins, style)) * line;
    const double namedTicks = std::min(12.0, static_cast<double>(panel.y.ticks.size())) * 0.8 * line;
    return {width, above + std::max(std::max(plot.height, namedTicks) + 3.2 * line,
                                    style.labelWidth({leastTypeSize}, panel.y.label) + 8)};
}

}  // namespace credence
