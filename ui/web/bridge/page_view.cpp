#include "core/course/course.h"
#include "core/course/glossary.h"
#include "core/course/sharing.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/live/controls.h"
#include "core/live/formula_field.h"
#include "core/page/icon_drawings.h"
#include "ui/web/bridge/page.h"

namespace credence {
namespace {

std::string cssOf(Colour colour) {
    return fmt::format("#{:06x}", colour.rgb);
}

Json transportView(const Page& page) {
    if (!page.player || !page.teaching.showsTransport()) {
        return nullptr;
    }
    const Player::State state = page.player->state();
    const auto whole = [](double count) { return withThousands(static_cast<std::size_t>(count)); };
    return {{"count", fmt::format("{} of {} {}", whole(state.position), whole(state.length), page.lab().timeline.noun)},
            {"enabled", state.length > 0},
            {"playing", state.playing},
            {"goesBack", state.goesBack},
            {"shuffles", state.shuffles},
            {"sliderLabel", state.sliderLabel},
            {"position", state.sliderPosition},
            {"steps", state.sliderLength}};
}

Json statusView(const Page& page) {
    if (!page.definitions.empty()) {
        return {{"text", page.definitions}, {"tone", "notice"}};
    }
    const bool fitted = !page.messageIsError && page.live.report() && page.live.error().empty();
    const std::string words(trimmed(page.message + " " + (fitted ? joined(page.live.report()->notices, " ") : "")));
    return {{"text", words.empty() && !page.inLesson() ? page.lab().hint : words},
            {"tone", page.messageIsError ? "error"
                     : words.empty()     ? "hint"
                                         : "notice"}};
}

Json optionsView(const ParamSpec& spec, const std::string& chosen) {
    Json options = Json::array();
    for (const Option& option :
         filtered(spec.options, [&](const Option& each) { return each.offered || each.name == chosen; })) {
        std::string path;
        for (const std::vector<Point>& curve : thumbnailOf(option)) {
            for (const Point& point : curve) {
                path.append(&point == curve.data() ? "M" : "L").append(std::to_string(std::lround(200 * point.x)));
                path.append(" ").append(std::to_string(std::lround(80 * point.y)));
            }
        }
        options.push_back({{"name", option.name}, {"label", option.label}, {"help", option.help}, {"path", path}});
    }
    return options;
}

Json controlView(const Page& page, const ParamSpec& spec) {
    const Scene& scene = page.live.shownScene();
    const std::string text = fieldText(spec, scene);
    const char* kind = spec.isNumber()                   ? "number"
                       : spec.kind == ParamKind::Flag    ? "flag"
                       : spec.kind == ParamKind::Choice  ? "choice"
                       : spec.kind == ParamKind::Trigger ? "trigger"
                       : spec.kind == ParamKind::Formula ? "formula"
                                                         : "text";
    Json control{{"kind", kind},
                 {"name", spec.name},
                 {"label", spec.label},
                 {"symbol", spec.symbol},
                 {"help", spec.help},
                 {"text", text},
                 {"options", optionsView(spec, text)}};
    if (spec.isNumber()) {
        const NumberScale scale{spec};
        control["text"] = scale.textOf(scene.number(spec.name));
        control["position"] = scale.positionOf(scene.number(spec.name));
        control["steps"] = scale.steps();
    }
    if (spec.learnable) {
        control["locked"] = std::ranges::count(splitList(scene[param::locks]), spec.name) > 0;
    }
    if (const auto share = page.live.learningProgress(); share && spec.kind == ParamKind::Trigger) {
        control["progress"] = *share;
    }
    return control;
}

}  // namespace

Json controlsOf(const Page& page) {
    const Scene& scene = page.live.shownScene();
    const Lab& lab = findLab(scene.lab);
    const ParamSpecs specs = page.teaching.offeredParameters();
    const std::vector<const ParamSpec*> shown = withControls(specs);
    const std::vector<Action> actions =
        lab.actions != nullptr && !page.inLesson() ? lab.actions(scene) : std::vector<Action>{};
    Json groups = Json::array();
    for (const std::string& name : groupsOf(shown)) {
        Json group{{"name", name},
                   {"folded", name == group::advanced},
                   {"holdsData", name == group::data && scene.data && !page.inLesson()},
                   {"controls", Json::array()},
                   {"actions", Json::array()}};
        for (const ParamSpec* spec : filtered(shown, [&](const ParamSpec* each) { return each->group == name; })) {
            group["controls"].push_back(controlView(page, *spec));
        }
        for (const Action& action : filtered(actions, [&](const Action& each) { return each.group == name; })) {
            group["actions"].push_back({{"name", action.name}, {"label", action.label}, {"help", action.help}});
        }
        groups.push_back(std::move(group));
    }
    return groups;
}

Json viewOf(Page& page, PlotArea plotArea) {
    const bool ticking = page.tick();
    const Scene& scene = page.scene();
    page.plots.arrange(page.scene().lab, page.teaching.shownReport(), plotArea, *page.theme,
                       page.teaching.isPresenting() ? Lettering::forAudience : 1);
    Json chips = Json::array();
    Json metrics = Json::array();
    if (!page.inLesson()) {
        for (const PanelSpec& panel : chosenPanels(scene)) {
            chips.push_back({{"name", panel.name},
                             {"label", panel.label},
                             {"help", panel.help},
                             {"on", scene.view.focus.empty() ? panel.shown : scene.view.focus == panel.name}});
        }
        for (const Metric& metric : page.live.trustedReport().metrics) {
            metrics.push_back({{"label", metric.label}, {"value", metric.text()}, {"help", metric.help}});
        }
    }
    Json view{{"place", page.place()},
              {"lab", scene.lab},
              {"title", page.inLesson() ? page.teaching.lesson().title : page.lab().title},
              {"summary", page.lab().summary},
              {"step", stepViewOf(page)},
              {"hasLesson", page.teaching.hasLesson()},
              {"presenting", page.teaching.isPresenting()},
              {"theme", page.theme->name},
              {"chips", chips},
              {"panels", page.plots.view()},
              {"filled", !scene.view.focus.empty()},
              {"outdated", page.live.whyOutdated()},
              {"transport", transportView(page)},
              {"metrics", metrics},
              {"status", statusView(page)},
              {"canUndo", page.history().canUndo()},
              {"canRedo", page.history().canRedo()},
              {"pinned", scene.pinned != nullptr},
              {"hasData", scene.hasRows()},
              {"canEditData", page.teaching.canEditData()},
              {"takesTables", scene.data && page.lab().schema().takesTables()},
              {"takesPictures", scene.data && !page.lab().schema().takesTables()},
              {"takesFolders", page.lab().data == schema::album},
              {"predictsRows", page.lab().predictsRows()},
              {"outputs", mapped(page.lab().outputs,
                                 [&](const Output& output) {
                                     return Json{{"name", output.name},
                                                 {"label", output.label},
                                                 {"extension", output.extension},
                                                 {"fileName", outputFileName(scene, output)},
                                                 {"companion", output.companion}};
                                 })},
              {"edits", page.edits},
              {"dragging", page.inGesture()},
              {"settled", page.live.isSettled()},
              {"ticking", ticking}};
    if (std::exchange(page.controlsChanged, false)) {
        view["controls"] = controlsOf(page);
    }
    return view;
}

Json fixturesOf(const Page& page) {
    Json fixtures{{"entries", Json::array()}, {"joinModes", Json::array()}, {"terms", Json::array()}};
    for (const Theme& theme : allThemes()) {
        fixtures["themes"][theme.name] = {{"paper", cssOf(theme.paper)},   {"surface", cssOf(theme.surface)},
                                          {"ink", cssOf(theme.ink)},       {"muted", cssOf(theme.muted)},
                                          {"border", cssOf(theme.border)}, {"accent", cssOf(theme.accent)},
                                          {"danger", cssOf(theme.danger)}, {"prior", cssOf(theme.line(Role::Prior))}};
    }
    for (const IconDrawing& icon : iconDrawings()) {
        fixtures["icons"][icon.name] = icon.elements;
    }
    for (const JoinMode& mode : joinModes) {
        fixtures["joinModes"].push_back({{"name", mode.name}, {"label", mode.label}, {"help", mode.help}});
    }

    for (const ColumnMode& mode : columnModes) {
        fixtures["columnModes"].push_back({{"name", mode.name}, {"label", mode.label}, {"help", mode.help}});
    }
    if (!page.content.course) {
        return fixtures;
    }
    for (const CourseEntry& entry : course()) {
        const Lesson& lesson = entry.outline();
        const std::vector<std::string> texts = searchedTexts(lesson);
        for (const GlossaryTerm& term : lesson.terms) {
            fixtures["terms"].push_back(
                {{"names", term.name + " " + joined(term.also, " ")}, {"definition", definitionOf(term)}});
        }
        fixtures["entries"].push_back({{"name", entry.name},
                                       {"title", lesson.title},
                                       {"section", entry.section},
                                       {"isLesson", true},
                                       {"texts", texts}});
    }
    for (const Lab* lab : allLabs()) {
        fixtures["entries"].push_back({{"name", lab->name},
                                       {"title", lab->title},
                                       {"section", lab->section},
                                       {"isLesson", false},
                                       {"texts", Json::array({lab->summary})}});
    }
    return fixtures;
}

Json rowsOf(const Page& page, std::size_t first, std::size_t count) {
    const Dataset& data = *page.scene().data;
    Json table{{"count", data.size()}, {"rows", Json::array()}};
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        table["names"].push_back(data.column(i).name);
        for (std::size_t row = first; row < std::min(data.size(), first + count); ++row) {
            table["rows"][row - first].push_back(cellTextAt(data, i, row));
        }
    }
    return table;
}

}  // namespace credence
