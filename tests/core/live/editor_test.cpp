// The lesson editor, and what a lesson becomes for a host page or a learning platform.

#include <QRegularExpression>

#include <rapidcheck.h>

#include "core/course/course.h"
#include "core/course/lesson_check.h"
#include "core/course/lesson_file.h"
#include "core/course/step_copy.h"
#include "core/engine/pipeline.h"
#include "core/live/embedded_figure.h"
#include "core/live/learning_record.h"
#include "support/headless.h"

using namespace credence;

namespace {

Lesson lessonWithMacro(const std::string& meaning) {
    return {.steps = {{.scene = sceneOf("gp"),
                       .caption = R"(It is $\w$.)",
                       .formula = R"(\w + \wedge)",
                       .ask = {.kind = Question::Kind::Text, .id = "why", .prompt = "Why?"}}},
            .macros = R"(\newcommand{\w}{)" + meaning + "}"};
}

/// As a browser reads them.
FigureAttributes attributesIn(const std::string& html) {
    FigureAttributes attributes;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(R"re( (\w+)="([^"]*)")re").globalMatch(QString::fromStdString(html))) {
        attributes[match.captured(1).toStdString()] = match.captured(2)
                                                          .replace("&#10;", "\n")
                                                          .replace("&quot;", "\"")
                                                          .replace("&lt;", "<")
                                                          .replace("&gt;", ">")
                                                          .replace("&amp;", "&")
                                                          .toStdString();
    }
    return attributes;
}

}  // namespace

class EditorTest : public Test {
    Q_OBJECT

private slots:
    void anyEditsCanBeSavedOpenedAndUndone() {
        QVERIFY(rc::check([] {
            Headless front("mean");
            front.draft.addStep();
            const Lesson first = front.draft.lesson();
            const std::vector<std::string> texts{
                "", "{noise_sd}", "{nois", "$x", R"(\term{a}{)", "a \"b\" \"\"\"\n- c\\", "2", "-1", "é <b>"};
            for (int edit = 0; edit < 12; ++edit) {
                front.draft.showTab(static_cast<EditorTab>(*rc::gen::inRange(0, 4)));
                const EditorField field = *rc::gen::elementOf(front.draft.view().fields);
                const std::string text = *rc::gen::elementOf(texts);
                const std::string choice = field.choices.empty() ? "" : (*rc::gen::elementOf(field.choices)).value;
                const std::array<Json, 6> values{
                    text,
                    text,
                    !field.isOn,
                    choice,
                    splitList(choice),
                    std::vector<std::vector<std::string>>{std::vector(field.columns.size(), text)}};
                front.draft.setField(field.id, values.at(static_cast<std::size_t>(field.kind)));
                front.app.run(*rc::gen::element("add_slide", "step_up", "step_down", "editor"));
            }
            RC_ASSERT(savedText(checkedLesson(front.draft.fileText())) == front.draft.fileText());
            while (front.draft.lesson() != first && front.draft.canUndo()) {
                front.draft.undo();
            }
            RC_ASSERT(front.draft.lesson() == first);
        }));
    }

    void stepsOfEveryLessonCanStandInOneLesson() {
        Lesson mixed;
        for (const CourseEntry& entry : course()) {
            const Lesson source = entry.load();
            copySteps(source, {source.questions().front(), source.steps.size() / 2}, mixed, mixed.steps.size());
        }
        QCOMPARE(completeMaths(mixed).size(), 0U);
        for (const LessonStep& step : checkedLesson(savedText(mixed)).steps) {
            QVERIFY2(!step.ask || std::ranges::count(mixed.steps, step.ask.id,
                                                     [](const LessonStep& each) { return each.ask.id; }) == 1,
                     step.ask.id.c_str());
        }
        for (const LessonStep& step : mixed.steps) {
            QCOMPARE(joined(faultsAsWritten(mixed, step), " "), "");
        }
    }

    void aCopiedMacroKeepsItsOwnMeaning() {
        Lesson lesson = lessonWithMacro("a");
        copySteps(lessonWithMacro("b"), {0}, lesson, 1);
        QCOMPARE(typeset(lesson.steps[0].formula, lesson.macros), typeset(R"(a + \wedge)"));
        QCOMPARE(typeset(lesson.steps[1].formula, lesson.macros), typeset(R"(b + \wedge)"));
        QVERIFY(lesson.steps[0].ask.id != lesson.steps[1].ask.id);
    }

    void liveValuesAreOfferedByTheirLabels() {
        Headless front("gp");
        front.draft.addStep();
        QCOMPARE(front.draft.offersIn("step_caption", "It is {Length-sc").at(0).before, "It is {length_scale}");
        QVERIFY(front.draft.offersIn("step_caption", R"(It is $\frac{len)").empty());
        QVERIFY(front.draft.offersIn("step_caption", "It is length").empty());
    }

    void bulletsComeOneAtATimeOnlyWhenPresenting() {
        Headless front("gp");
        front.draft.addSlide();
        front.draft.setField("step_text", "Lead\n\n- first\n- second");
        front.draft.setField("step_bullets", true);
        const auto shows = [&](const char* word) {
            return front.teaching.words(std::identity()).markdown.find(word) != std::string::npos;
        };
        QVERIFY(shows("second"));
        front.app.run("present");
        QVERIFY(shows("Lead") && !shows("first"));
        front.app.run("forward");
        QVERIFY(shows("first") && !shows("second"));
    }

    void aSnippetGivesItsSceneBack() {
        const Scene moved = edited(sceneOf("linear"), AddRows{{{0.25, 7}}});
        for (const Scene& scene :
             {sceneOf("gp", {{"noise_sd", 0.11}, {"kernel", "rbf + linear"}}), moved, sceneOf("model")}) {
            const Scene shown = figureLessonOf(attributesIn(figureSnippetOf(scene).html)).steps.front().scene;
            QVERIFY(shown.parameters == scene.parameters && shown.data->y() == scene.data->y());
        }
        QVERIFY(
            errorFrom([] { figureLessonOf({{"lab", "gp"}, {"controls", "noise"}}); }).contains("attribute controls"));
    }

    void aPlatformsRecordResumesAndFits() {
        Lesson lesson = lessonWithMacro("a");
        lesson.steps.push_back({.scene = sceneOf("coin"),
                                .ask = {.kind = Question::Kind::Choice,
                                        .id = "pick",
                                        .prompt = "Which?",
                                        .answer = "2",
                                        .choices = {{"a"}, {"b"}}}});
        Headless first("gp");
        LearningRecord record;
        first.teaching.open(lesson, 0);
        first.teaching.setAnswer(std::string(10'000, 'x'));
        QCOMPARE(record.follow(first.teaching).status, "incomplete");
        first.teaching.goTo(1);
        first.teaching.setAnswer(2);
        first.teaching.checkAnswer();
        const PlatformReport report = record.follow(first.teaching);
        QVERIFY(report.status == "completed" && report.score == 100 && report.suspendData.size() <= 4096);

        Headless second("gp");
        LearningRecord resumed;
        second.teaching.open(lesson, 0);
        resumed.resume(report.suspendData, second.teaching);
        QVERIFY(second.teaching.index() == 1 && resumed.follow(second.teaching).score == 100);
    }

    void aRegressionOpensAsAModelWithTheSamePosterior() {
        for (const Parameters& values :
             {Parameters{{"model", "score ~ hours + (1 + hours | school)"}},
              Parameters{{"model", "absences ~ hours + offset(log(score / 50)) + (1 | school)"},
                         {"likelihood", "poisson"}}}) {
            Headless front("glm");
            front.replace(sceneOf("glm", values));
            const double mean = resultOf(front.scene(), "coefficient_mean").at(1);
            const double sd = resultOf(front.scene(), "coefficient_sd").at(1);
            front.app.run("open_as_model");
            QCOMPARE(front.scene().lab, "model");
            const Results results = Pipeline(front.scene()).finalResults(std::nullopt);
            const auto names = std::get<std::vector<std::string>>(
                std::ranges::find(results, "names", &Results::value_type::first)->second);
            const std::size_t slope = std::ranges::find(names, "b_hours") - names.begin();
            QVERIFY(near((resultOf(front.scene(), "posterior_mean").at(slope) - mean) / sd, 0, 0.2));
            QVERIFY(near(resultOf(front.scene(), "posterior_sd").at(slope) / sd, 1, 0.15));
        }
    }
};

QTEST_GUILESS_MAIN(EditorTest)
#include "editor_test.moc"
