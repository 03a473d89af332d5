#include "core/page/grid_layout.h"

#include "core/page/panel_layout.h"

namespace credence {
namespace {

/// Takes the key's room off the page.
Rect takeKeyRoom(const Panel& key, Rect& page, const PlotStyle& style) {
    const PanelLayout trial(key.onPaper(), page.size(), style);
    Point reach{0, trial.heading.bottom()};
    for (const LegendEntry& entry : trial.legend) {
        reach = {std::max(reach.x, entry.area.right()), std::max(reach.y, entry.area.bottom())};
    }
    if (key.legend == "right") {
        const double width = std::min(std::ceil(reach.x + 22 * style.scale), page.width / 2);
        page.width -= width;
        return {page.right(), 0, width, page.height};
    }
    const Rect room{0, 0, page.width, std::min(std::ceil(reach.y + 2 * style.scale), std::floor(page.height / 2))};
    page = page.adjusted(0, room.height, 0, 0);
    return room;
}

/// The room about the plots of one column, or of one row.
struct GridMargins {
    double before = 0;
    double after = 0;
};

/// Gives each column or row its margins, and the same whole number of pixels for its plots. Returns that number, and
/// where each starts.
std::pair<double, Numbers> sharedOut(const std::vector<GridMargins>& margins, double start, double length) {
    double total = 0;
    for (const GridMargins& margin : margins) {
        total += margin.before + margin.after;
    }
    const double inside = std::floor((length - total) / static_cast<double>(margins.size()));
    Numbers edges{start};
    for (const GridMargins& margin : margins) {
        const double own = margin.before + margin.after;
        edges.push_back(edges.back() + (inside > 0 ? own + inside : std::round(own * length / total)));
    }
    return {inside, edges};
}

}  // namespace

std::vector<PanelPlace> layOutGrid(const std::vector<Panel>& panels, Size size, const PlotStyle& style) {
    const std::size_t count = panels.size() - (panels.back().isKey ? 1 : 0);
    const auto columns = static_cast<std::size_t>(panels.front().gridColumns);
    std::vector<PanelPlace> places(panels.size(), {{}, style});
    Rect page{0, 0, size.width, size.height};
    if (panels.back().isKey) {
        places.back().area = takeKeyRoom(panels.back(), page, style);
    }
    std::vector<GridMargins> across(columns);
    std::vector<GridMargins> down((count + columns - 1) / columns);
    const Size even{page.width / static_cast<double>(across.size()), page.height / static_cast<double>(down.size())};
    for (std::size_t i = 0; i < count; ++i) {
        PlotStyle& own = places[i].style;
        own.titlesY = own.numbersY = i % columns == 0 || panels[i - 1].y != panels[i].y;
        own.titlesX = own.numbersX = i + columns >= count || panels[i + columns].x != panels[i].x;
        const Rect plot = PanelLayout({.title = panels[i].title,
                                       .x = panels[i].x,
                                       .y = panels[i].y,
                                       .marks = panels[i].marks,
                                       .legend = "none",
                                       .look = panels[i].look},
                                      even, own)
                              .map.area;
        const auto widen = [](GridMargins& margins, double before, double after) {
            margins = {std::max(margins.before, std::ceil(before)), std::max(margins.after, std::ceil(after))};
        };
        widen(across[i % columns], plot.left, even.width - plot.right());
        widen(down[i / columns], plot.top, even.height - plot.bottom());
    }
    const auto [width, xs] = sharedOut(across, page.left, page.width);
    const auto [height, ys] = sharedOut(down, page.top, page.height);
    for (std::size_t i = 0; i < count; ++i) {
        places[i].area = Rect::between({xs[i % columns], ys[i / columns]}, {xs[i % columns + 1], ys[i / columns + 1]});
        if (width > 0 && height > 0 && panels[i].hasAxes) {
            const double side = std::min(width, height);
            const Point corner{across[i % columns].before, down[i / columns].before};
            places[i].style.plotAcross = {corner.x, corner.x + (panels[i].square ? side : width)};
            places[i].style.plotDown = {corner.y, corner.y + (panels[i].square ? side : height)};
        }
    }
    return places;
}

}  // namespace credence
