#include "core/course/course.h"
#include "core/course/hand_in.h"
#include "core/course/sharing.h"
#include "core/data/built_in.h"
#include "core/data/toy_classes.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/engine/figure_options.h"
#include "core/live/controls.h"
#include "core/live/embedded_figure.h"
#include "core/live/formula_field.h"
#include "core/live/navigation.h"
#include "core/page/report_csv.h"
#include "core/scene/scene_file.h"
#include "ui/web/bridge/call.h"
#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/page.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

Numbers typedRow(const Call& call) {
    Numbers cells;
    for (const Json& cell : call.message.at("cells")) {
        cells.push_back(typedValue(call.page.scene().data->column(cells.size()), cell));
    }
    return cells;
}

/// An address that fails leaves the page's own start, and says so.
void followAddress(Call& call) {
    Page& page = call.page;
    const std::string place = textAt(call.message, "place");
    try {
        refuseIf(call.message.at("damaged"), "It is damaged, or was cut short.");
        page.goTo(place);
        if (page.teaching.lesson().homework) {
            return;
        }
        if (call.message.contains("held")) {
            page.takeHeldScene(call.message.at("held"));
        } else if (!call.bytes.empty() || !page.inLesson()) {
            page.takeFromAddress(std::string(call.bytes));
        }
    } catch (const Error& error) {
        page.goTo("");
        if (!page.inLesson()) {
            page.takeFromAddress("");
        }
        page.app.say(std::string("The address could not be followed, so this is the page's own start. ") + error.what(),
                     true);
    }
    if (const auto trigger = pendingTrigger(page.content.scene);
        trigger && !page.inLesson() && page.scene() == page.baseScene() && page.scene().lab == page.content.scene.lab) {
        page.live.startLearning(*trigger);
    }
}

/// The field after any click on an offer, with what it then offers, and with its fault if that is asked for.
void answerFormula(Call& call) {
    const ParamSpecs specs = call.page.lab().parameters(call.page.scene());
    const auto found = std::ranges::find(specs, call.name(), &ParamSpec::name);
    // A field of the last lab can still send an event after the next lab's plots are up, and isLate() is false by then.
    if (call.isLate() || found == specs.end()) {
        call.reply.json = asJson(web::FormulaReply{.fault = "This field belongs to another lab."});
        return;
    }
    const ParamSpec& spec = *found;
    FormulaField field{textAt(call.message, "before"), textAt(call.message, "after")};
    if (call.message.contains("offer")) {
        field = field.with(spec, textAt(call.message, "offer"), textAt(call.message, "mode"));
    }
    const auto offerView = [](const Option& option) { return web::Named{.name = option.name, .label = option.label}; };
    call.reply.json = asJson(web::FormulaReply{
        .before = field.before,
        .after = field.after,
        .completes = field.completes(spec),
        .followsEachKey = FormulaField::followsEachKey(call.page.scene(), spec),
        .fault = call.on() ? field.faultIn(call.page.scene(), spec) : "",
        .offers = transformed(field.offers(spec), offerView),
        .highlights =
            transformed(highlightsOf(spec.isProgram ? field.before + field.after : ""),
                        [](const Highlight& part) { return web::Named{.name = part.kind, .label = part.text}; })});
}

void pressKey(Call& call) {
    if (const std::optional<std::string> command = call.page.app.commandForKey(call.name())) {
        call.taken = true;
        call.page.app.run(*command);
    }
}

void useTable(Call& call) {
    auto data = fromWire<Dataset>(call.bytes);
    if (call.message.contains("rules")) {
        call.page.app.rememberTable(data.source, call.message.at("rules"));
    }
    call.page.app.useData(findLab(textAt(call.message, "lab")), std::move(data), textAt(call.message, "notices"));
}

/// What the open lab's controls, plots and table send.
const Commands labCommands{
    {"set", [](Call& call) { call.set(call.name(), call.text()); }},
    {"type", [](Call& call) { call.set(call.name(), call.text(), call.name()); }},
    {"slide",
     [](Call& call) {
         const ParamSpec spec = findSpec(call.page.lab().parameters(call.page.scene()), call.name());
         call.set(spec.name, NumberScale{spec}.valueAt(call.message.at("position")), spec.name);
     }},
    {"join",
     [](Call& call) {
         call.set(call.name(), findNamed(joinModes, textAt(call.message, "mode"), "mode")
                                   .joined(valueText(call.page.scene().value(call.name())), call.text()));
     }},
    {"lock",
     [](Call& call) { call.set(param::locks.name, withLockToggled(call.page.scene()[param::locks], call.name())); }},
    {"reset", [](Call& call) { call.page.apply(ResetParameter{call.name()}); }},
    {"action", [](Call& call) { call.page.app.runControlAction(call.name()); }},
    {"trigger", [](Call& call) { call.page.app.toggleLearning(call.name()); }},
    {"togglePanel", [](Call& call) { call.page.apply(TogglePanel{call.name()}); }},
    {"toggleLayer", [](Call& call) { call.page.apply(ToggleLayer{call.name(), call.text()}); }},
    {"arrange",
     [](Call& call) {
         call.taken = call.page.apply(SetView{withOnlyFigureTexts(call.page.scene(), call.message.at("texts"))});
     }},
    {"setRow",
     [](Call& call) {
         const Dataset& data = *call.page.scene().data;
         const std::size_t column = call.message.at("column");
         SetRow edit{call.message.at("row"), data.row(call.message.at("row"))};
         edit.cells.at(column) = typedValue(data.column(column), call.text());
         call.taken = call.page.app.editData(edit);
     }},
    {"addRow", [](Call& call) { call.taken = call.page.app.editData(AddRows{{typedRow(call)}}); }},
    {"removeRow",
     [](Call& call) { call.page.app.editData(RemovePoints{{call.message.at("row").get<std::size_t>()}}); }},
    {"gesture",
     [](Call& call) {
         if (Plots::Plot* plot = call.page.plots.find(call.name())) {
             call.reply.json = call.page.plots.gesture(*plot, call.message);
         }
     }},
    {"scrub", [](Call& call) { call.player().slideTo(call.message.at("position")); }},
};

const Commands generalCommands{
    {"useData", useTable},
    {"useTestRows",
     [](Call& call) {
         if (call.page.app.editData(UseData{fromWire<Dataset>(call.bytes)})) {
             call.page.app.say(call.text());
         }
     }},
    {"usePicture",
     [](Call& call) {
         const Pixels pixels{call.message.at("width"), {call.bytes.begin(), call.bytes.end()}};
         const auto take = call.page.lab().interacting.takePicture;
         call.page.apply(take != nullptr ? Edit(SetParameters{take(call.page.scene(), pixels)})
                                         : UseData{scribblingOn(pixels, call.name())});
     }},
    {"openScene",
     [](Call& call) {
         const auto read = fromWire<Scene>(call.bytes);
         const Scene scene = read.data ? read : completed(read);
         call.page.goTo(scene.lab);
         call.page.app.openScene(scene);
     }},
    {"drag", [](Call& call) { call.on() ? call.page.beginGesture() : call.page.endGesture(); }},
    {"goTo", [](Call& call) { call.page.goTo(call.name()); }},
    {"followAddress", followAddress},
    {"showStep", [](Call& call) { call.page.teaching.goTo(call.message.at("index")); }},
    {"command", [](Call& call) { call.page.app.run(call.name(), textAt(call.message, "panel")); }},
    {"confirmed", [](Call& call) { call.page.app.runConfirmed(call.name()); }},
    {"key", pressKey},
    {"putAwayNavigator", [](Call& call) { call.page.app.putAwayFloatingNavigator(); }},
    {"stopPresenting", [](Call& call) { call.page.app.setPresenting(false); }},
    {"answer", [](Call& call) { call.page.teaching.setAnswer(call.message.at("answer")); }},
    {"check", [](Call& call) { call.page.teaching.checkAnswer(); }},
    {"unfold", [](Call& call) { call.on() ? call.page.teaching.unfold() : call.page.teaching.fold(); }},
    {"student", [](Call& call) { call.page.teaching.setStudent(call.text()); }},
    {"confirmName", [](Call& call) { call.page.teaching.confirmName(call.on()); }},
    {"studentId", [](Call& call) { call.page.teaching.setStudentId(call.text()); }},
    {"followStorage", [](Call& call) { call.page.teaching.followStorage(); }},
    {"light", [](Call& call) { call.page.plots.setLitMark(call.name()); }},
    {"theme", [](Call& call) { call.page.app.theme = &findTheme(call.name()); }},
    {"say", [](Call& call) { call.page.app.say(call.text(), call.on()); }},
    {"addNotice", [](Call& call) { call.page.app.say(call.page.app.message() + " " + call.text()); }},
    {"receive", [](Call& call) { call.page.live.receive(fromWire<Outcome>(call.bytes)); }},
    {"progress",
     [](Call& call) { call.page.live.receiveProgress(call.page.live.mailbox.lastTaken(), call.number("share")); }},
    {"workerFailed",
     [](Call& call) { call.page.live.receive({.job = call.page.live.mailbox.lastTaken(), .error = call.text()}); }},
};

/// These leave the view as it is.
const Commands questions{
    {"view",
     [](Call& call) {
         const bool showedEditor = call.page.app.layout().showsEditor;
         call.page.app.resize({call.message.value("pageWidth", 1600.0), call.message.value("pageHeight", 900.0)});
         call.page.controlsChanged = call.page.controlsChanged || showedEditor != call.page.app.layout().showsEditor;
         const PlotArea area{{call.number("width"), call.number("height")}, call.message.value("scrolls", false)};
         call.reply.json = asJson(nextView(call.page, area));
     }},
    {"menus", [](Call& call) { call.reply.json = asJson(call.page.app.menus()); }},
    {"panelMenu", [](Call& call) { call.reply.json = asJson(call.page.app.panelMenu()); }},
    {"overview", [](Call& call) { call.reply.json = asJson(call.page.app.overview()); }},
    {"help", [](Call& call) { call.reply.json = asJson(call.page.app.help()); }},
    {"navigation",
     [](Call& call) {
         const NavigationTab tab = call.on() ? NavigationTab::Course : NavigationTab::Labs;
         call.reply.json = asJson(navigationRows(call.page.app, tab, call.text()));
     }},
    {"tableRules", [](Call& call) { call.reply.json = asJson(call.page.app.rulesForMoreRows()); }},
    {"outputs",
     [](Call& call) {
         call.reply.json = asJson(transformed(call.page.lab().outputs, [&](const Output& output) {
             return web::Output{.name = output.name,
                                .label = output.label,
                                .extension = output.extension,
                                .fileName = outputFileName(call.page.scene(), output),
                                .companion = output.companion};
         }));
     }},
    {"formula", answerFormula},
    {"paint", [](Call& call) { call.page.plots.paint(call.plot()); }},
    {"paintFigure",
     [](Call& call) {
         Plots::paintFigure(call.plot(), {call.number("width"), call.number("height")}, call.number("scale"));
     }},
    {"figureSize",
     [](Call& call) { call.reply.json = {{"width", call.plot().shown->panel->square ? 760 : 960}, {"height", 600}}; }},
    {"figureOptions",
     [](Call& call) {
         FigureTexts texts = figureTextsOf(call.page.scene());
         for (const FigureOption& option : figureOptions) {
             call.reply.json["options"].push_back({{"name", option.name},
                                                   {"label", option.label},
                                                   {"example", option.example},
                                                   {"text", texts[option.name]}});
         }
     }},
    {"asset",
     [](Call& call) {
         const auto& contents = call.on() ? call.page.teaching.lesson().images : call.page.teaching.lesson().pictures;
         call.reply.bytes = contents.contains(call.name()) ? contents.at(call.name()) : "";
     }},
    {"handIn",
     [](Call& call) {
         const std::string file = call.page.teaching.handIn(textAt(call.message, "time"));
         call.reply = {{{"name", handInFileName(call.page.teaching.work())},
                        {"text", handInAsText(file)},
                        {"revision", call.page.teaching.work().revision()},
                        {"answered", call.page.teaching.answeredText()}},
                       file};
     }},
    {"notes", [](Call& call) { call.reply.json = asJson(notesOf(call.page)); }},
    {"numbers", [](Call& call) { call.reply.bytes = panelsToCsv({*call.plot().shown->panel}); }},
    {"rows",
     [](Call& call) {
         call.reply.json = asJson(rowsOf(call.page, call.message.at("first"), call.message.at("count")));
     }},
    {"takeJob", [](Call& call) { call.reply.bytes = call.page.live.mailbox.take(call.on()); }},
    {"scene", [](Call& call) { call.reply.bytes = toWire(call.page.scene()); }},
    {"sceneText", [](Call& call) { call.reply.bytes = sceneToText(withPanelsStated(call.page.scene())); }},
    {"address",
     [](Call& call) {
         const auto text = call.page.sceneForAddress(call.on());
         call.reply = {{{"place", call.page.app.place()}, {"fits", text.has_value()}}, text.value_or("")};
     }},
    {"holdScene", [](Call& call) { call.reply.json["held"] = call.page.holdScene(); }},
    {"linkNotices",
     [](Call& call) {
         const Scene& scene = call.page.scene();
         const bool carries = !call.page.teaching.lesson().homework && scene.data != call.page.baseScene().data;
         call.reply.json["text"] = carries ? joined(heldDataNotices("It", withOnlyUsedData(scene)), " ") : "";
     }},
};

PageContent contentOf(const Json& exported, std::set<std::string> services) {
    PageContent content{.step = exported.value("step", 0),
                        .course = exported.value("course", false),
                        .isStudio = exported.value("isStudio", false),
                        .services = std::move(services)};
    for (const auto& [name, text] : exported.value("files", std::map<std::string, std::string>())) {
        supplyBuiltIn(name, text);
    }
    if (exported.contains("lesson")) {
        content.lesson = checkedLesson(textAt(exported, "lesson"));
    }
    if (exported.contains("figure")) {
        content.lesson = figureLessonOf(exported.at("figure"));
    }
    if (exported.contains("scene")) {
        content.scene = sceneFromText(textAt(exported, "scene"), completed);
    } else {
        content.scene = newScene(content.lesson ? findLab(content.lesson->steps.front().scene.lab) : defaultLab());
    }
    return content;
}

}  // namespace

Reply pageCommand(const std::string& name, const Json& message, std::string_view bytes) {
    static std::optional<Page> page;
    if (name == "picturesOfFigure") {
        return {pictureSetsFor(message.at("figure"))};
    }
    if (name == "start") {
        page.emplace(contentOf(message.at("content"), message.value("services", std::set<std::string>())),
                     message.at("calm"));
        return {asJson(fixturesOf(*page))};
    }
    Call call{page.value(), message, bytes};
    for (const Commands* table : {&questions, &studioQuestions(), &hostedQuestions()}) {
        if (table->contains(name)) {
            table->at(name)(call);
            return std::move(call.reply);
        }
    }
    try {
        if (!labCommands.contains(name)) {
            (generalCommands.contains(name) ? generalCommands : studioCommands()).at(name)(call);
        } else if (!call.isLate()) {
            labCommands.at(name)(call);
        }
    } catch (const Error& error) {
        page->app.say(error.what(), true);
    }
    page->touch();
    call.reply.json.update(
        asJson(web::Receipt{.taken = call.taken, .requests = std::exchange(page->app.requests, {})}));
    return std::move(call.reply);
}

}  // namespace credence
