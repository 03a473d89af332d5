#include "ui/web/bridge/plots.h"

#include "core/page/panel_painter.h"
#include "ui/web/bridge/host_canvas.h"

namespace credence {
namespace {

constexpr double fingerReach = 18;
constexpr double mouseReach = 8;
/// For the button in a panel's corner.
constexpr double headingInset = 16;

void pressKey(PanelGestures& gestures, const std::string& key) {
    static const std::map<std::string, Point> arrows{
        {"ArrowLeft", {-1, 0}}, {"ArrowRight", {1, 0}}, {"ArrowUp", {0, -1}}, {"ArrowDown", {0, 1}}};
    if (arrows.contains(key)) {
        gestures.nudgeHandle(arrows.at(key));
    } else if (key == "+" || key == "=" || key == "-") {
        gestures.zoom(key != "-");
    } else if (key == "g") {
        gestures.chooseNextEntry();
    } else if (key == "n") {
        gestures.chooseNextHandle();
    } else if (key == "Delete" || key == "Backspace") {
        gestures.removeHoveredPoint();
    }
}

}  // namespace

void Plots::arrange(const std::string& lab, const std::shared_ptr<const Report>& report, PlotArea area,
                    const Theme& theme, double emphasis) {
    static const std::vector<Panel> none;
    const std::vector<Panel>& panels = report ? report->panels : none;
    const PlotStyle plain = HostCanvas::styleOf(theme);
    const std::vector<PanelPlace> places =
        area.scrolls ? layOutColumn(panels, area.visible, plain) : layOutScreen(panels, area.visible, plain, emphasis);
    if (std::exchange(lab_, lab) != lab) {
        plots_.clear();
    }
    order_ = namesOf(panels);
    std::erase_if(plots_, [&](const auto& entry) { return std::ranges::count(order_, entry.first) == 0; });
    for (std::size_t i = 0; i < places.size(); ++i) {
        Plot& plot = plots_.try_emplace(panels[i].name, listener_).first->second;
        ShownPanel next = ShownPanel::after(plot.shown, {report, &panels[i]}, places[i].style, places[i].area.size());
        if (!plot.shown || !next.looksLike(*plot.shown)) {
            plot.revision = ++revision_;
        }
        plot.shown = std::move(next);
        plot.area = places[i].area;
    }
}

std::vector<web::Panel> Plots::view() const {
    return transformed(order_, [this](const std::string& name) {
        const Plot& plot = plots_.at(name);
        const Panel& panel = *plot.shown->panel;
        const auto rows =
            transformed(panel.table, [](const std::vector<std::string>& row) { return joined(row, ", "); });
        web::Panel shown{.name = name,
                         .slot = panel.slot(),
                         .title = panel.title,
                         .description = joined(concatenated({panel.description, panel.readout}, rows), " "),
                         .area = {plot.area.left, plot.area.top, plot.area.width, plot.area.height},
                         .revision = plot.revision};
        for (const LegendEntry& entry : plot.shown->layout.legend) {
            if (!entry.withheld) {
                shown.layers.push_back({.name = entry.layer, .label = entry.text, .on = !entry.hidden});
            }
        }
        return shown;
    });
}

Json Plots::gesture(Plot& plot, const Json& event) {
    PanelGestures& gestures = plot.gestures;
    const std::string kind = event.at("kind");
    const Point at{event.value("x", 0.0), event.value("y", 0.0)};
    const auto before = std::tuple(gestures.hoveredPoint(), gestures.keyboardHandle(), plot.focused);
    bool asks = false;
    gestures.setReach(event.value("touch", false) ? fingerReach : mouseReach);
    if (kind == "press") {
        asks = gestures.press(at, static_cast<PanelGestures::Button>(event.value("button", 0)),
                              event.value("shift", false));
    } else if (kind == "move") {
        gestures.move(at);
    } else if (kind == "release") {
        gestures.finishDrag();
    } else if (kind == "leave") {
        gestures.leave();
    } else if (kind == "double") {
        gestures.doubleClick(at);
    } else if (kind == "wheel") {
        gestures.wheel(at, event.at("notches"));
    } else if (kind == "key") {
        pressKey(gestures, event.at("key"));
    } else if (kind == "pan") {
        gestures.holdToPan(event.at("on"));
    } else if (kind == "focus") {
        plot.focused = event.at("on");
    } else if (kind == "slides") {
        asks = gestures.slidesAt(at);
    } else {
        asks = gestures.grabsAt(at);
    }
    if (before != std::tuple(gestures.hoveredPoint(), gestures.keyboardHandle(), plot.focused)) {
        plot.revision = ++revision_;
    }
    constexpr std::array cursors{"default", "grab", "grabbing", "ew-resize", "move", "pointer", "crosshair"};
    return {{"cursor", cursors.at(static_cast<std::size_t>(gestures.cursor()))}, {"asks", asks}};
}

void Plots::setLitDraw(int draw) {
    const bool changed = std::exchange(litDraw_, draw) != draw;
    for (auto& [name, plot] : plots_) {
        if (changed &&
            std::ranges::any_of(plot.shown->panel->marks, [](const Mark& mark) { return mark.firstDraw >= 0; })) {
            plot.revision = ++revision_;
        }
    }
}

void Plots::setLitMark(const std::string& mark) {
    const bool changed = std::exchange(litMark_, mark) != mark;
    for (auto& [name, plot] : plots_) {
        plot.revision = changed ? ++revision_ : plot.revision;
    }
}

void Plots::paint(const Plot& plot) const {
    const auto& [panel, style, layout] = *plot.shown;
    HostCanvas canvas;
    canvas.fill(Rect{0, 0, layout.size.width, layout.size.height}.grown(1).corners(), style.theme->paper);
    paintBackdrop(canvas, *panel, layout, style);
    paintContent(canvas, *panel, layout, style, litDraw_, headingInset);
    if (!litMark_.empty()) {
        paintLitMark(canvas, *panel, layout, style, litMark_);
    }
    plot.gestures.paintGrips(canvas, plot.focused);
}

void Plots::paintFigure(const Plot& plot, Size size, double scale) {
    paintOnPaper(plot.shown->panel->onPaper(), size, {plot.shown->style.theme, plot.shown->style.textWidth, scale});
}

void paintOnPaper(const Panel& panel, Size size, const PlotStyle& style) {
    const PanelLayout layout(panel, size, style);
    HostCanvas canvas;
    canvas.fill(Rect{0, 0, size.width, size.height}.corners(), style.theme->paper);
    paintBackdrop(canvas, panel, layout, style);
    paintContent(canvas, panel, layout, style);
}

}  // namespace credence
