#include "core/page/gestures.h"

namespace credence {

ShownPanel ShownPanel::after(const std::optional<ShownPanel>& before, std::shared_ptr<const Panel> panel,
                             const PlotStyle& style, Size size) {
    const bool sameFrame = before && size == before->layout.size && style == before->style;
    PanelLayout layout(*panel, size, style, sameFrame ? before->layout.legendRows : 0);
    return {std::move(panel), style, std::move(layout)};
}

bool ShownPanel::hasBackdropOf(const ShownPanel& other) const {
    const auto parts = [](const ShownPanel& shown) {
        return std::tie(shown.style, shown.layout.size, shown.layout.map.x, shown.layout.map.y, shown.layout.map.area,
                        shown.layout.legend, shown.layout.legendPlate, shown.panel->look);
    };
    return parts(*this) == parts(other);
}

bool ShownPanel::looksLike(const ShownPanel& other) const {
    const auto parts = [](const Panel& of) {
        return std::tie(of.title, of.readout, of.hiddenLayers, of.table, of.marks);
    };
    const auto samePlace = [](const Handle& a, const Handle& b) { return a.x == b.x && a.y == b.y; };
    return hasBackdropOf(other) &&
           (panel == other.panel || (parts(*panel) == parts(*other.panel) &&
                                     std::ranges::equal(panel->handles, other.panel->handles, samePlace)));
}

void PanelGestures::paintGrips(Canvas& canvas, bool focused) const {
    const Theme& theme = *shown_->style.theme;
    const double unit = shown_->style.scale;
    for (std::size_t i = 0; i < panel().handles.size(); ++i) {
        const Handle& handle = panel().handles[i];
        const bool chosen = focused && i == keyboardHandle();
        const Point at = handle.reach == Handle::Reach::Line ? Point{map().pixelX(handle.x), map().area.bottom()}
                                                             : map().pixel(handle.x, handle.y);
        if ((handle.drawn || chosen) && map().area.grown(1).contains(at)) {
            canvas.fillDisc(at, 5.3 * unit, chosen ? theme.accent : theme.muted);
            canvas.fillDisc(at, 3.7 * unit, chosen ? theme.accent : theme.paper);
        }
    }
    if (const auto ringed = hoveredPoint()) {
        canvas.stroke({circleAbout(*ringed, 7.5 * unit)}, {theme.accent, 1.6 * unit});
    }
}

}  // namespace credence
