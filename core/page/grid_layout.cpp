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

/// Where each of these parts of `length` starts, and the last ends, if they have their margins and equal insides.
Numbers edgesOf(const Numbers& margins, double start, double length) {
    const double total = std::accumulate(margins.begin(), margins.end(), 0.0);
    const double inside = (length - total) / static_cast<double>(margins.size());
    Numbers edges{start};
    for (const double margin : margins) {
        edges.push_back(edges.back() + (inside > 0 ? margin + inside : margin * length / total));
    }
    return transformed(edges, [](double edge) { return std::round(edge); });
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
    Numbers across(columns);
    Numbers down((count + columns - 1) / columns);
    const Size even{page.width / static_cast<double>(across.size()), page.height / static_cast<double>(down.size())};
    for (std::size_t i = 0; i < count; ++i) {
        PlotStyle& own = places[i].style;
        own.titlesY = own.numbersY = i % columns == 0 || panels[i - 1].y != panels[i].y;
        own.titlesX = own.numbersX = i + columns >= count || panels[i + columns].x != panels[i].x;
        const Rect plot = PanelLayout({.title = panels[i].title,
                                       .x = panels[i].x,
                                       .y = panels[i].y,
                                       .marks = panels[i].marks,
                                       .legend = "none"},
                                      even, own)
                              .map.area;
        across[i % columns] = std::max(across[i % columns], even.width - plot.width);
        down[i / columns] = std::max(down[i / columns], even.height - plot.height);
    }
    const Numbers xs = edgesOf(across, page.left, page.width);
    const Numbers ys = edgesOf(down, page.top, page.height);
    for (std::size_t i = 0; i < count; ++i) {
        places[i].area = Rect::between({xs[i % columns], ys[i / columns]}, {xs[i % columns + 1], ys[i / columns + 1]});
    }
    return places;
}

}  // namespace credence
