#include "core/page/page_layout.h"

#include "core/page/grid_layout.h"
#include "core/page/label_painter.h"

namespace credence {
namespace {

using Areas = std::vector<Rect>;
/// The number of panels in each slot.
using Slots = std::span<const int>;

/// The height of the largest pleasantly wide plot that fits.
double usefulSize(const Rect& area) {
    return std::min(area.width / 1.15, area.height);
}

double smallest(const Areas& areas) {
    return usefulSize(std::ranges::min(areas, {}, usefulSize));
}

/// Most small multiples are curves, which want more width than height.
void tile(Areas& areas, const Rect& whole, int count, double aspect = 1.35) {
    const auto cellFor = [&](int columns) {
        return Rect{whole.left, whole.top, whole.width / columns,
                    whole.height / std::ceil(count / static_cast<double>(columns))};
    };
    const auto fit = [=](const Rect& cell) { return std::min(cell.width / aspect, cell.height); };
    int columns = 1;
    for (int other = 2; other <= count; ++other) {
        if (fit(cellFor(other)) > fit(cellFor(columns))) {
            columns = other;
        }
    }
    const Rect cell = cellFor(columns);
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, columns);
        areas.push_back(cell.translated(column * cell.width, row * cell.height));
    }
}

void strip(Areas& areas, const Rect& whole, Slots counts, bool across) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double from = 0;
    for (const int count : counts) {
        const double share = count / total;
        tile(areas,
             across ? Rect{whole.left + from * whole.width, whole.top, share * whole.width, whole.height}
                    : Rect{whole.left, whole.top + from * whole.height, whole.width, share * whole.height},
             count);
        from += share;
    }
}

/// The first `beside` side slots stand in a column to the right of the main one, and the rest in a row below.
Areas arrangement(Slots counts, std::size_t beside, Size size, double scale, double mainAspect) {
    const Slots column = counts.subspan(1, beside);
    const Slots row = counts.subspan(1 + beside);
    const double topShare = counts.front() > 4 ? 0.68 : 0.59;
    const double height = size.height * (row.empty() ? 1 : topShare);
    // Under large type the column takes a larger share.
    const double width = size.width * (column.empty() ? 1 : std::clamp(1 - 300 * scale / size.width, 0.57, 0.67));
    Areas areas;
    tile(areas, {0, 0, width, height}, counts.front(), mainAspect);
    strip(areas, {width, 0, size.width - width, height}, column, false);
    strip(areas, {0, height, size.width, size.height - height}, row, true);
    return areas;
}

/// A square main panel on the left, as tall as the page, and the others in a grid on the right.
Areas squareArrangement(int sideCount, Size size, double scale) {
    const double width =
        std::clamp(size.width - 250 * scale * (sideCount > 3 ? 1.6 : 1), 0.84 * size.height, 1.08 * size.height);
    Areas areas{{0, 0, width, size.height}};
    tile(areas, {width, 0, size.width - width, size.height}, sideCount, 1);
    return areas;
}

Areas bestArrangement(const std::vector<Panel>& panels, Slots counts, Size size, double pageScale) {
    const bool mapsAbreast =
        panels.front().square && (counts.front() == 2 || (counts.front() == 4 && !panels.front().hasAxes));
    const double mainAspect = mapsAbreast ? 0.8 : 1.35;
    Areas best = arrangement(counts, 0, size, pageScale, mainAspect);
    const auto isRoomy = [&](const Areas& areas) { return smallest(areas) >= 205 * pageScale; };
    // A wide table needs the page's whole width.
    const bool wideTable = !panels.back().table.empty() && panels.back().table.front().size() > 4;
    for (std::size_t beside = 1; beside < counts.size() && !wideTable; ++beside) {
        const Areas other = arrangement(counts, beside, size, pageScale, mainAspect);
        const bool columnOnly = beside + 1 == counts.size();
        // A column alone keeps the main panel tall, so it wins if it is roomy and its panels are not slivers.
        const bool wide = size.width > (panels.front().square ? 1.0 : 1.4) * size.height;
        // On a slide, a row below would flatten the main panel to a ribbon.
        const bool slide = size.width > 1.7 * size.height && smallest(other) > 160 * pageScale;
        const bool wins = columnOnly && !mapsAbreast && (beside > 1 || panels.back().square) && wide &&
                          (isRoomy(other) || slide || (panels.front().square && smallest(other) > 170));
        if (wins || (!isRoomy(best) && smallest(other) > 1.05 * smallest(best))) {
            best = other;
        }
    }

    if (panels.front().square && counts.front() == 1 && counts.size() > 1 &&
        size.width > 0.84 * size.height + 190 * pageScale && !wideTable) {
        best = squareArrangement(static_cast<int>(panels.size()) - 1, size, pageScale);
        if (!panels.back().square) {
            best.back().width = size.width - best.back().left;
        }
    }

    return best;
}

/// The number of panels in each slot.
std::vector<int> slotSizesOf(const std::vector<Panel>& panels) {
    std::vector<int> counts;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        if (i == 0 || panels[i].slot() != panels[i - 1].slot()) {
            counts.push_back(0);
        }
        ++counts.back();
    }
    return counts;
}

/// As bestArrangement(). A panel that stands under the main one takes the lower part of its place.
Areas areasFor(const std::vector<Panel>& panels, Size size, double pageScale) {
    constexpr double mainShare = 0.64;
    std::vector<int> counts = slotSizesOf(panels);
    if (panels.front().staysSmall && counts.size() > 3) {
        Areas areas;
        tile(areas, {0, 0, size.width, size.height}, static_cast<int>(panels.size()), 1.1);
        areas.back().width = size.width - areas.back().left;
        return areas;
    }
    if (counts.size() < 2 || counts.front() > 1 || !panels[1].isUnderMain) {
        return bestArrangement(panels, counts, size, pageScale);
    }
    counts.erase(counts.begin() + 1);
    Areas areas = arrangement(counts, std::min<std::size_t>(counts.size() - 1, 3), size, pageScale, 1);
    const Rect both = areas.front();
    areas.front().height *= mainShare;
    areas.insert(areas.begin() + 1, both.adjusted(0, areas.front().height, 0, 0));
    return areas;
}

/// Plots that are read against each other get the same left and right edges, and small multiples the same size.
void lineUpPlots(std::vector<PanelPlace>& places, const std::vector<Panel>& panels) {
    const auto plotOf = [&](std::size_t i) {
        return PanelLayout(panels[i], places[i].area.size(), places[i].style).map.area;
    };
    if (panels.size() > 1 && panels[1].isUnderMain && !panels[0].square &&
        places[0].area.width == places[1].area.width) {
        const Rect main = plotOf(0);
        const Rect under = plotOf(1);
        places[0].style.plotAcross = places[1].style.plotAcross =
            Interval{std::max(main.left, under.left), std::min(main.right(), under.right())};
    }
    std::size_t first = 0;
    for (const int slotSize : slotSizesOf(panels)) {
        const std::size_t start = std::exchange(first, first + slotSize);
        const int count = slotSize - (panels[first - 1].hasAxes ? 0 : 1);  // a key has no plot
        if (count < 2 || !panels[start].sharesAxes || !panels[start].hasAxes || panels[start].square) {
            continue;
        }
        std::vector<Rect> plots;
        plots.reserve(count);
        for (int i = 0; i < count; ++i) {
            plots.push_back(plotOf(start + i));
        }
        const double width = std::ranges::min(plots, {}, &Rect::width).width;
        Numbers tops(count);
        double height = HUGE_VAL;
        for (int i = 0; i < count; ++i) {
            for (int other = 0; other < count; ++other) {
                if (places[start + other].area.top == places[start + i].area.top) {
                    tops[i] = std::max(tops[i], plots[other].top);
                }
            }
            height = std::min(height, plots[i].bottom() - tops[i]);
        }
        for (int i = 0; i < count && height > 0; ++i) {
            places[start + i].style.plotAcross = {plots[i].left, plots[i].left + width};
            places[start + i].style.plotDown = {tops[i], tops[i] + height};
        }
    }
}

void titleOuterAxes(std::vector<PanelPlace>& places, const std::vector<Panel>& panels) {
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = 0; j < places.size(); ++j) {
            if (!panels[i].sharesAxes || !panels[j].sharesAxes || panels[i].slot() != panels[j].slot()) {
                continue;
            }
            const Point offset = places[j].area.topLeft() - places[i].area.topLeft();
            if (offset.y == 0 && offset.x < 0) {
                places[i].style.titlesY = places[i].style.numbersY = false;
            }
            if (offset.y > 0) {
                places[i].style.titlesX = false;
            }
        }
    }
}

}  // namespace

std::vector<PanelPlace> layOutPage(const std::vector<Panel>& panels, Size size, const PlotStyle& plain,
                                   Lettering lettering) {
    const std::vector<int> counts = slotSizesOf(panels);
    if (counts.empty()) {
        return {};
    }

    const double pageScale =
        lettering.fixed
            ? 1
            : lettering.emphasis * std::clamp(std::min(size.width / 1000.0, size.height / 640.0), 0.92, 6.0);
    const auto styleAt = [&](double scale, double panelWidth) {
        constexpr double widthForFullInk = 700;
        PlotStyle style = plain;
        style.scale = scale;
        style.tight = lettering.fixed && size.width < 500;
        style.inkScale = lettering.fixed ? std::clamp(panelWidth / widthForFullInk, 0.62, 1.0) : 1;
        return style;
    };
    if (panels.front().gridColumns > 0) {
        const double rows = std::ceil(static_cast<double>(std::ranges::count(panels, false, &Panel::isKey)) /
                                      panels.front().gridColumns);
        const double fitting =
            std::max(0.8, usefulSize({0, 0, size.width / panels.front().gridColumns, size.height / rows}) / 190);
        return layOutGrid(
            panels, size,
            styleAt(lettering.fixed ? 1 : std::min(pageScale, fitting), size.width / panels.front().gridColumns));
    }
    std::vector<PanelPlace> places;
    for (const Rect& area : areasFor(panels, size, pageScale)) {
        const bool main = places.empty() && counts.front() == 1;
        const double scale = std::min(
            pageScale * (main ? 1 : 0.94),
            lettering.fixed && main
                ? 1
                : std::max(0.8, std::sqrt(lettering.emphasis) * usefulSize(area) /
                                    (panels[places.size()].sharesAxes || !panels[places.size()].hasAxes ? 165 : 215)));
        places.push_back({Rect::between({std::round(area.left), std::round(area.top)},
                                        {std::round(area.right()), std::round(area.bottom())}),
                          styleAt(std::max(scale, lettering.least), area.width)});
    }
    titleOuterAxes(places, panels);
    lineUpPlots(places, panels);
    return places;
}

namespace {

bool allAreLegible(const std::vector<PanelPlace>& places, std::span<const Size> least) {
    return std::ranges::equal(places, least.first(places.size()), [](const PanelPlace& place, Size size) {
        return place.area.width >= size.width && place.area.height >= size.height;
    });
}

/// Sets the panels after the placed ones in rows beneath them. A row takes as many as have room, and shares its width.
void addRows(std::vector<PanelPlace>& places, const std::vector<Panel>& panels, std::span<const Size> least,
             Point corner, PlotStyle style) {
    constexpr Size usual{280, 235};
    const double width = corner.x;
    style.scale = 0.88;
    const auto wanted = [&](std::size_t i) { return std::min(width, std::max(usual.width, 1.1 * least[i].width)); };
    while (places.size() < panels.size()) {
        std::size_t end = places.size();
        Size row;
        for (; end < panels.size() && row.width + wanted(end) <= width; ++end) {
            row = {row.width + wanted(end), std::max({row.height, usual.height, std::ceil(1.12 * least[end].height)})};
        }
        const double stretch = std::min(width / row.width, 2.0);
        for (double left = 0; places.size() < end; left = places.back().area.right()) {
            places.push_back({{left, corner.y, std::floor(stretch * wanted(places.size())), row.height}, style});
        }
        corner.y += row.height;
    }
}

}  // namespace

std::vector<PanelPlace> layOutScreen(const std::vector<Panel>& panels, Size size, const PlotStyle& plain,
                                     double emphasis) {
    std::vector<PanelPlace> places = layOutPage(panels, size, plain, {emphasis});
    if (panels.size() < 2 || emphasis != 1 || panels.front().gridColumns > 0) {
        return places;
    }
    const std::vector<Size> least = transformed(panels, [&](const Panel& panel) { return leastSizeOf(panel, plain); });
    if (allAreLegible(places, least)) {
        return places;
    }
    // The next row shows a little, so that the user can tell that there is more.
    Size first{size.width - scrollBarWidth, std::floor(0.9 * size.height)};
    std::vector<int> counts = slotSizesOf(panels);
    constexpr std::size_t mostInFirstView = 4;
    counts.resize(std::clamp<std::size_t>(counts.size() - 1, 1, mostInFirstView));
    while (true) {
        const std::vector<Panel> shown(panels.begin(),
                                       panels.begin() + std::accumulate(counts.begin(), counts.end(), 0));
        places = layOutPage(shown, first, plain);
        if (allAreLegible(places, least) || first.height > 3 * size.height) {
            break;
        }
        if (counts.size() > 1) {
            counts.pop_back();
        } else {
            first.height = std::ceil(1.15 * first.height);
        }
    }
    addRows(places, panels, least, {first.width, first.height}, plain);
    return places;
}

namespace {

double plotHeightInColumn(const Panel& panel, const PanelLayout& trial, const PlotStyle& style, bool isMain,
                          double visibleHeight) {
    constexpr Interval mapHeights{160, 340};
    constexpr double tallestPlot = 260;
    if (panel.isKey) {
        return 0;
    }
    if (!panel.table.empty()) {
        return 1.4 * style.lineHeight() *
               static_cast<double>(wrappedTable(panel.table, trial.map.area.width, style).size());
    }
    if (panel.square) {
        return std::min(trial.map.area.height, mapHeights.clamp(visibleHeight));
    }
    return std::max(std::min(trial.size.width * (isMain ? 0.55 : 0.36), tallestPlot),
                    std::min(12.0, static_cast<double>(panel.y.ticks.size())) * style.lineHeight());
}

}  // namespace

std::vector<PanelPlace> layOutColumn(const std::vector<Panel>& panels, Size visible, const PlotStyle& plain) {
    const double width = visible.width;
    std::vector<PanelPlace> places;
    double top = 0;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const Panel& panel = panels[i];
        const auto isPair = [&](std::size_t other) {
            return other < panels.size() && panels[other].slot() == panel.slot() && !panel.hasAxes &&
                   !panels[other].hasAxes;
        };
        // Small pictures stand two abreast.
        const bool second = i > 0 && isPair(i - 1) && places.back().area.left == 0;
        const double own = isPair(i - 1) || isPair(i + 1) ? std::floor(width / 2) : width;
        const PlotStyle style{.theme = plain.theme, .textWidth = plain.textWidth, .scale = 0.9, .narrow = width < 500};
        const PanelLayout trial(panel, {own, 2 * own}, style);
        const double margins = trial.map.area.top + (panel.hasAxes ? 2.6 : 0.8) * style.lineHeight();
        const bool isMain = i == 0 && (panels.size() == 1 || panels[1].slot() != panel.slot());
        const double height =
            std::floor(margins + plotHeightInColumn(panel, trial, style, isMain, visible.height - margins));
        places.push_back({second ? places.back().area.translated(own, 0) : Rect{0, top, own, height}, style});
        top = places.back().area.bottom();
    }
    lineUpPlots(places, panels);
    return places;
}

}  // namespace credence
