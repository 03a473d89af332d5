// What the studio adds to a page: editing, opening, exporting and printing lessons.

#include "core/course/course.h"
#include "core/course/lesson_file.h"
#include "core/course/lesson_maths.h"
#include "core/live/page_export.h"
#include "ui/web/bridge/call.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

Lesson lessonInFile(const Call& call) {
    try {
        refuseIf(!isLessonText(call.bytes), "it is not a lesson.");
        Lesson lesson = checkedLesson(call.bytes);
        completeMaths(lesson);
        return lesson;
    } catch (const InputError& error) {
        throw InputError("Cannot open " + inQuotes(call.name()) + ": " + error.what(), error.code);
    }
}

/// The editor takes it too, unless that would put unsaved work away.
void openLessonFile(Call& call) {
    const Lesson lesson = lessonInFile(call);
    call.page.teaching.open(lesson, 0);
    if (!lesson.homework && !call.page.draft.isUnsaved()) {
        call.page.draft.start(lesson);
    }
    call.page.app.say(joined(faultsInWords(lesson), " "));
}

/// It stays on the screen if the editor's last lesson was.
void resumeDraft(Call& call) {
    LessonDraft& draft = call.page.draft;
    const Lesson lesson = lessonInFile(call);
    const std::optional<int> shownStep = draft.isShown() ? std::optional(draft.index()) : std::nullopt;
    call.on() ? draft.resume(lesson) : draft.start(lesson);
    call.page.app.setOwnLesson(lesson);
    if (shownStep) {
        draft.select(*shownStep);
    }
    call.taken = true;
}

void typesetNextFormula(Call& call) {
    if (std::optional<MathsJob> job = call.page.draft.nextMaths()) {
        job->run();
        call.page.draft.takeMaths(*job);
        call.taken = true;
    }
}

/// The open lesson's text for a worker, which has no typesetter.
void giveOpenLesson(Call& call) {
    Lesson lesson = call.page.teaching.lesson();
    call.reply.json["unsetMaths"] = Json::array();
    for (const AssetFault& fault : completeMaths(lesson)) {
        call.reply.json["unsetMaths"].push_back({{"step", fault.step}, {"why", fault.why}});
    }
    call.reply.bytes = lessonToText(lesson);
    call.reply.json["title"] = lesson.title;
    call.reply.json["pictureSets"] = PageExport({.lesson = std::move(lesson), .isBuiltIn = true}).pictureSets;
}

/// `kind` is this, homework, scorm, course or figures.
WebContent webContentOf(const Page& page, const std::string& kind) {
    if (kind == "course" || kind == "figures") {
        return {.purpose = kind == "course" ? WebContent::Purpose::Reading : WebContent::Purpose::Figures};
    }
    if (!page.inLesson()) {
        return {.scene = page.scene()};
    }
    Lesson lesson = kind == "homework" ? asHomework(page.teaching.lesson()) : page.teaching.lesson();
    completeMaths(lesson);
    return {.lesson = std::move(lesson),
            .isBuiltIn = !page.teaching.name().empty(),
            .purpose = kind == "scorm" ? WebContent::Purpose::Platform : WebContent::Purpose::Reading};
}

void planPage(Call& call) {
    const std::string kind = call.name();
    const PageExport page(webContentOf(call.page, kind));
    const std::vector<std::string> warnings =
        kind == "homework" ? givenAway(call.page.teaching.lesson()) : std::vector<std::string>{};
    web::PagePlan plan{.title = page.title,
                       .fileName = kind,
                       .pictureSets = page.pictureSets,
                       .needsTypesetter = page.needsTypesetter,
                       .notices = joined(concatenated(page.notices, warnings), " "),
                       .pageName = scormPageName};
    if (kind == "this") {
        plan.fileName = call.page.inLesson() ? "lesson" : call.page.scene().lab;
    } else if (kind == "scorm") {
        plan.otherFiles[scormManifestName] = scormManifest(page.title);
    }
    call.reply = {asJson(plan), jsonText(page.json)};
}

PrintedLesson& handoutOf(const Call& call) {
    refuseIf(!call.page.handout, "No handout is being printed.");
    return *call.page.handout;
}

}  // namespace

const Commands& studioCommands() {
    static const Commands all{
        {"openLesson", openLessonFile},
        {"resumeDraft", resumeDraft},
        {"draftSaved", [](Call& call) { call.page.draft.noteSaved(); }},
        {"selectStep", [](Call& call) { call.page.draft.select(call.message.at("index")); }},
        {"moveStep", [](Call& call) { call.page.draft.moveStep(call.message.at("from"), call.message.at("to")); }},
        {"showTab",
         [](Call& call) { call.page.draft.showTab(static_cast<EditorTab>(call.message.at("index").get<int>())); }},
        {"setField", [](Call& call) { call.page.draft.setField(call.name(), call.message.at("value")); }},
        {"setEditorWidth", [](Call& call) { call.page.app.setEditorWidth(call.number("width")); }},
        {"showEditor", [](Call& call) { call.page.app.setPaneOpen(Pane::Editor, true); }},
        {"typesetNext", typesetNextFormula},
    };
    return all;
}

const Commands& studioQuestions() {
    static const Commands all{
        {"draftText", [](Call& call) { call.reply.bytes = call.page.draft.fileText(); }},
        {"valueOffers",
         [](Call& call) { call.reply.json = asJson(call.page.draft.offersIn(call.name(), call.text())); }},
        {"addImage",
         [](Call& call) {
             call.reply.json["markdown"] = call.page.draft.markdownFor({.name = call.name(), .data = call.text()});
         }},
        {"stepSources", [](Call& call) { call.reply.json = asJson(call.page.draft.sourceView(call.name())); }},
        {"stepsInFile",
         [](Call& call) {
             call.page.draft.offerFileSource(lessonInFile(call));
             call.reply.json = asJson(call.page.draft.sourceView(LessonDraft::fileSource));
         }},
        {"copySteps", [](Call& call) { call.page.draft.copyFrom(call.name(), call.message.at("steps")); }},
        {"lessonForWorker", giveOpenLesson},
        {"planPage", planPage},
        {"snippet",
         [](Call& call) {
             const LessonStep* step = call.page.teaching.step();
             call.reply.json = asJson(
                 figureSnippetOf(call.page.scene(), step != nullptr ? step->controls : std::vector<std::string>{}));
         }},
        {"startHandout",
         [](Call& call) {
             call.page.handout = std::make_unique<PrintedLesson>(call.page.teaching.lesson());
             call.reply.json = asJson(call.page.handout->outline());
         }},
        {"printStep",
         [](Call& call) {
             call.reply.json =
                 asJson(handoutOf(call).add(call.message.at("index"), fromWire<ComputedStep>(call.bytes)));
         }},
        {"paintPrinted", [](Call& call) { handoutOf(call).paint(call.message.at("number")); }},
        {"notebookText", [](Call& call) { call.reply.bytes = handoutOf(call).notebook(call.message.at("figures")); }},
        {"endHandout", [](Call& call) { call.page.handout.reset(); }},
    };
    return all;
}

}  // namespace credence
