#include "core/engine/editing.h"
#include "core/live/controls.h"
#include "core/live/formula_field.h"
#include "ui/web/bridge/page.h"

namespace credence {
namespace {

std::string cssOf(Colour colour) {
    return fmt::format("#{:06x}", colour.rgb);
}

StatusView statusOf(const Page& page) {
    if (page.definitions.empty()) {
        return page.app.status();
    }
    return {.text = page.definitions, .tone = StatusView::Tone::Notice};
}

web::Header headerOf(const Application& app) {
    return {.navigator = app.commandView("labs"),
            .undo = app.commandView("undo"),
            .redo = app.commandView("redo"),
            .buttons = app.buttons(Command::Button::BesideTitle),
            .controls = app.commandView("controls"),
            .back = app.commandView("back"),
            .forward = app.commandView("forward")};
}

void addLabParts(web::View& view, const Page& page) {
    const Scene& scene = page.scene();
    view.panelSwitches = transformed(panelSwitchesOf(scene), [](const PanelSpec& panel) {
        return web::Toggle{.name = panel.name, .label = panel.label, .help = panel.help, .on = panel.shown};
    });
    view.metrics = transformed(page.live.trustedReport().metrics, [](const Metric& metric) {
        return web::Metric{.label = metric.label, .value = metric.text(), .help = metric.help};
    });
}

}  // namespace

web::ViewUpdate nextView(Page& page, PlotArea plotArea) {
    const bool ticking = page.tick();
    const Scene& scene = page.scene();
    const Application& app = page.app;
    page.plots.arrange(scene.lab, page.teaching.shownReport(), plotArea, *app.theme,
                       page.teaching.isPresenting() ? Lettering::forAudience : 1);
    web::ViewUpdate update{.view = {.place = app.place(),
                                    .lab = scene.lab,
                                    .title = page.inLesson() ? page.teaching.lesson().title : page.lab().title,
                                    .summary = page.lab().summary,
                                    .step = stepViewOf(page),
                                    .presenting = page.teaching.isPresenting(),
                                    .tools = app.tools,
                                    .theme = app.theme->name,
                                    .layout = app.layout(),
                                    .panels = page.plots.view(),
                                    .outdated = page.live.whyOutdated(),
                                    .transport = app.transport(),
                                    .status = statusOf(page),
                                    .takesTables = scene.data && page.lab().schema().takesTables(),
                                    .takesPictures = scene.data && !page.lab().schema().takesTables(),
                                    .takesFolders = page.lab().data == schema::labelledPictures,
                                    .edits = page.edits,
                                    .dragging = page.inGesture(),
                                    .settled = page.live.isSettled(),
                                    .ticking = ticking}};
    if (!page.inLesson()) {
        addLabParts(update.view, page);
    }
    if (const LessonDraft* draft = app.draft) {
        update.view.draft = {.serial = draft->serial(),
                             .revision = draft->revision(),
                             .title = draft->lesson().title,
                             .hasSteps = draft->step() != nullptr,
                             .isUnsaved = draft->isUnsaved(),
                             .isWriting = app.isWriting()};
    }
    if (!page.inGesture()) {
        update.header = headerOf(app);
    }
    if (std::exchange(page.controlsChanged, false)) {
        update.controls = controlsOf(page);
        if (update.view.layout.showsEditor && !page.inGesture()) {
            update.editor = app.editor();
        }
    }
    return update;
}

web::Fixtures fixturesOf(const Page& page) {
    const auto named = [](const auto& mode) { return web::Named{mode.name, mode.label, mode.help}; };
    web::Fixtures fixtures{.joinModes = transformed(joinModes, named),
                           .columnModes = transformed(columnModes, named),
                           .unfinishedLabel = FormulaField::unfinishedLabel,
                           .hasCourse = page.content.course};
    for (const Theme& theme : allThemes()) {
        fixtures.themes[theme.name] = {{"paper", cssOf(theme.paper)},   {"surface", cssOf(theme.surface)},
                                       {"ink", cssOf(theme.ink)},       {"muted", cssOf(theme.muted)},
                                       {"border", cssOf(theme.border)}, {"accent", cssOf(theme.accent)},
                                       {"danger", cssOf(theme.danger)}, {"prior", cssOf(theme.line(Role::Prior))}};
    }
    for (const IconDrawing& icon : iconDrawings()) {
        fixtures.icons[icon.name] = icon.elements;
    }
    return fixtures;
}

web::Rows rowsOf(const Page& page, std::size_t first, std::size_t count) {
    const Dataset& data = *page.scene().data;
    web::Rows table{.count = data.size()};
    table.rows.resize(std::min(count, data.size() - std::min(first, data.size())));
    for (std::size_t column = 0; column <= data.inputs.size(); ++column) {
        table.names.push_back(data.column(column).name);
        for (std::size_t i = 0; i < table.rows.size(); ++i) {
            table.rows[i].push_back(cellTextAt(data, column, first + i));
        }
    }
    return table;
}

}  // namespace credence
