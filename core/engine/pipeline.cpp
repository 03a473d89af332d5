#include "core/engine/pipeline.h"

#include "core/base/cancellation.h"
#include "core/base/option_names.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

Scene withPanelsResolved(Scene scene) {
    for (const PanelSpec& panel : chosenPanels(scene)) {
        scene.view.panels[panel.name] = scene.view.focus.empty() ? panel.shown : panel.name == scene.view.focus;
    }
    return scene;
}

[[noreturn]] void refuseOverflow(const std::string& what) {
    throw NumericalError(what + " overflows: bring the parameters nearer to the data's scale.");
}

/// The bold curves of a panel and the edges of its band of belief.
std::vector<Mark> ghostsOf(const Panel& panel) {
    std::vector<Mark> ghosts;
    const auto add = [&](Curve curve) { ghosts.push_back({"pinned", "Pinned", Role::Ghost, std::move(curve)}); };
    for (const Mark& mark : panel.marks) {
        const auto* curve = std::get_if<Curve>(&mark.shape);
        const auto* band = std::get_if<Band>(&mark.shape);
        if (curve != nullptr && curve->stroke == Stroke::Bold) {
            add(*curve);
        }
        if (band != nullptr && mark.part == Part::BandForF) {
            add({band->x, band->low, Stroke::Thin});
            add({band->x, band->high, Stroke::Thin});
        }
    }
    return ghosts;
}

}  // namespace

bool sameFit(const Scene& a, const Scene& b) {
    if (a.lab != b.lab || a.data != b.data) {
        return false;
    }
    return std::ranges::all_of(findLab(b.lab).parameters(b), [&](const ParamSpec& spec) {
        return spec.effect == Effect::View || (a.has(spec.name) && a.value(spec.name) == b.value(spec.name));
    });
}

void Pipeline::load(const Scene& scene) {
    Scene next = withPanelsResolved(scene);
    cells_ = gridCells(scene);
    cellPipelines_.resize(cells_.size());
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        cellPipelines_[i].load(cells_[i].scene);
    }
    if (!cells_.empty()) {
        next.view.focus = styledPanel(scene);
        next = withPanelsResolved(next);
    }
    if (!run_ || !sameFit(scene_, next)) {
        run_ = findLab(next.lab).start(next, scene_.lab == next.lab ? run_.get() : nullptr);
    }
    scene_ = std::move(next);
}

Run::Stage Pipeline::stage() const {
    Run::Stage least = run_->stage(scene_);
    for (const Pipeline& cell : cellPipelines_) {
        least = std::min(least, cell.stage());
    }
    return least;
}

std::optional<TrainingProgress> Pipeline::training() const {
    std::optional<TrainingProgress> longest = run_->training(scene_);
    for (const Pipeline& cell : cellPipelines_) {
        if (const auto other = cell.training(); other && (!longest || other->total > longest->total)) {
            longest = other;
        }
    }
    return longest;
}

void Pipeline::step() {
    const Run::Stage now = stage();
    if (run_->stage(scene_) == now) {
        run_->step(scene_);
    }
    for (Pipeline& cell : cellPipelines_) {
        if (cell.stage() == now) {
            cell.step();
        }
    }
}

std::vector<std::string> Pipeline::notices() const {
    std::vector<std::string> all = run_->notices();
    for (const Pipeline& cell : cellPipelines_) {
        for (const std::string& notice : cell.notices()) {
            appendOnce(all, notice);
        }
    }
    return all;
}

Report Pipeline::report() {
    Report report = styledReport({});
    if (!cells_.empty()) {
        report.panels = gridOf(scene_, report.panels.front(), cells_, cellPanels());
    }
    return report;
}

std::vector<Panel> Pipeline::cellPanels() {
    const auto panelOf = [](Pipeline& cell, const Zooms& ranges) {
        std::vector<Panel> panels = cell.styledReport(ranges).panels;
        refuseIf(panels.size() != 1,
                 worded("That panel is several already, so it has no small multiples. Choose another with [--panel]."));
        return std::move(panels.front());
    };
    std::vector<Panel> panels;
    Zooms shared;
    for (Pipeline& cell : cellPipelines_) {
        const Panel& panel = panels.emplace_back(panelOf(cell, {}));
        Zoom& zoom = shared[panel.zoomKey()];
        zoom = {zoom.x.value_or(panel.x.range).united(panel.x.range),
                zoom.y.value_or(panel.y.range).united(panel.y.range)};
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        if (panels[i].hasAxes && shared.at(panels[i].zoomKey()) != Zoom{panels[i].x.range, panels[i].y.range}) {
            panels[i] = panelOf(cellPipelines_[i], shared);
        }
    }
    return panels;
}

Report Pipeline::styledReport(Zooms ranges) {
    Report report = presented(ranges);
    if (const auto panel = std::ranges::find(report.panels, styledPanel(scene_), &Panel::slot);
        panel != report.panels.end()) {
        if (const Zoom positive = logarithmicRanges(scene_, *panel); positive != Zoom{}) {
            ranges[panel->zoomKey()] = {positive.x.value_or(panel->x.range), positive.y.value_or(panel->y.range)};
            report = presented(ranges);
        }
    }
    applyFigureStyle(scene_, report.panels);
    return report;
}

Report Pipeline::presented(const Zooms& ranges) {
    Scene shown = scene_;
    for (const auto& [panel, zoom] : ranges) {
        shown.view.zooms[panel] = zoom;
    }
    Report report = run_->present(shown);
    report.notices = notices();
    report.training = training();
    report.complete = stage() == Run::Stage::Done;
    for (const Metric& metric : report.metrics) {
        if (std::isnan(metric.value)) {
            refuseOverflow(metric.label);
        }
    }
    std::erase_if(report.panels, [&](const Panel& panel) { return !scene_.view.panels.at(panel.slot()); });
    if (scene_.pinned) {
        addGhosts(report);
    }
    for (Panel& panel : report.panels) {
        const std::string prefix = panel.slot() + "/";
        for (const std::string& layer : scene_.view.hiddenLayers) {
            if (layer.starts_with(prefix)) {
                panel.hiddenLayers.push_back(layer.substr(prefix.size()));
            }
        }
        // A hidden probe has no grip, and reads nothing off.
        const auto isHidden = [&](const Handle& handle) {
            return std::ranges::count(panel.hiddenLayers, handle.layer) > 0;
        };
        if (std::erase_if(panel.handles, isHidden) > 0) {
            panel.readout.clear();
        }
    }
    return report;
}

void Pipeline::addGhosts(Report& report) {
    Scene ghost = *scene_.pinned;
    ghost.view = {.panels = scene_.view.panels};
    for (const Panel& panel : report.panels) {
        ghost.view.zooms[panel.zoomKey()] = {panel.x.range, panel.y.range};
    }
    if (!pinned_ || pinned_->scene_ != ghost) {
        auto pipeline = pinned_ ? std::move(pinned_) : std::make_unique<Pipeline>();
        pipeline->load(ghost);
        while (pipeline->stage() == Run::Stage::Fitting) {
            pipeline->step();
        }
        pinnedReport_ = pipeline->report();
        pinned_ = std::move(pipeline);
    }
    run_->compare(report, *pinned_->run_);
    for (Panel& panel : report.panels) {
        const auto twin = std::ranges::find(pinnedReport_.panels, panel.name, &Panel::name);
        if (twin == pinnedReport_.panels.end() || twin->x != panel.x || twin->y != panel.y) {
            continue;
        }
        const auto isLine = [](const Mark& mark) { return std::holds_alternative<Curve>(mark.shape); };
        const std::vector<Mark> ghosts = ghostsOf(*twin);
        panel.marks.insert(std::ranges::find_if(panel.marks, isLine), ghosts.begin(), ghosts.end());
    }
}

Report Pipeline::finalReport() {
    while (stage() != Run::Stage::Done) {
        throwIfCancelled();
        step();
    }
    return report();
}

Results Pipeline::finalResults(const Places& at) {
    while (stage() == Run::Stage::Fitting) {
        step();
    }
    Results found = results(at);
    for (const auto& [name, value] : found) {
        if (std::ranges::any_of(flattened(value), [](double number) { return std::isnan(number); })) {
            refuseOverflow("The result " + name);
        }
    }
    return found;
}

}  // namespace credence
