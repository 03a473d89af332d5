#include "core/page/page_layout.h"

#include "core/page/grid_layout.h"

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
    std::vector<int> counts;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        if (i == 0 || panels[i].slot() != panels[i - 1].slot()) {
            counts.push_back(0);
        }
        ++counts.back();
    }
    if (counts.empty()) {
        return {};
    }

    const double pageScale =
        lettering.fixed
            ? 1
            : lettering.emphasis * std::clamp(std::min(size.width / 1000.0, size.height / 640.0), 0.92, 6.0);
    const bool tight = lettering.fixed && size.width < 500;
    if (panels.front().gridColumns > 0) {
        const double rows = std::ceil(static_cast<double>(std::ranges::count(panels, false, &Panel::isKey)) /
                                      panels.front().gridColumns);
        const double fitting =
            std::max(0.8, usefulSize({0, 0, size.width / panels.front().gridColumns, size.height / rows}) / 190);
        return layOutGrid(panels, size,
                          {.theme = plain.theme,
                           .textWidth = plain.textWidth,
                           .scale = lettering.fixed ? 1 : std::min(pageScale, fitting),
                           .tight = tight});
    }
    std::vector<PanelPlace> places;
    for (const Rect& area : bestArrangement(panels, counts, size, pageScale)) {
        const bool main = places.empty() && counts.front() == 1;
        const double scale = std::min(
            pageScale * (main ? 1 : 0.94),
            lettering.fixed && main
                ? 1
                : std::max(0.8, std::sqrt(lettering.emphasis) * usefulSize(area) /
                                    (panels[places.size()].sharesAxes || !panels[places.size()].hasAxes ? 165 : 215)));
        places.push_back({Rect::between({std::round(area.left), std::round(area.top)},
                                        {std::round(area.right()), std::round(area.bottom())}),
                          {.theme = plain.theme,
                           .textWidth = plain.textWidth,
                           .scale = std::max(scale, lettering.least),
                           .tight = tight}});
    }
    titleOuterAxes(places, panels);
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
        return 1.4 * style.lineHeight() * static_cast<double>(panel.table.size());
    }
    if (panel.square) {
        return std::min(trial.map.area.height, mapHeights.clamp(visibleHeight));
    }
    return std::min(trial.size.width * (isMain ? 0.55 : 0.36), tallestPlot);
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
    return places;
}

}  // namespace credence
