#include "core/course/homework.h"

#include <QTest>

#include <rapidcheck.h>

#include "core/course/course.h"
#include "core/course/lesson_check.h"
#include "core/course/lesson_file.h"
#include "core/course/marking.h"
#include "core/course/markup.h"
#include "core/course/rich_text.h"
#include "core/course/sketch.h"
#include "core/course/spans.h"
#include "core/course/typed_answer.h"
#include "core/engine/editing.h"
#include "support/checks.h"
#include "ui/system/files.h"

using namespace credence;

namespace {

bool isCaution(const std::string& text) {
    return text.ends_with("not for clinical use");
}

bool isCaution(const Mark& mark) {
    const auto* label = std::get_if<Label>(&mark.shape);
    return label != nullptr && isCaution(label->text);
}

class MemoryStorage final : public Storage {
public:
    void store(const std::string& key, const std::string& text) override { texts_[key] = text; }
    std::string stored(const std::string& key) const override { return texts_.contains(key) ? texts_.at(key) : ""; }

private:
    std::map<std::string, std::string> texts_;
};

}  // namespace

class HomeworkTest : public Test {
    Q_OBJECT

    static Lesson sheet() { return checkedLesson(readTextFile("tests/fixtures/format-2/lesson.credence").text); }

    static double meanOfSheet(const std::string& student) {
        const Numbers y = sceneFor(sheet(), sheet().steps[1], student).data->y();
        return (y[0] + y[1] + y[2]) / 3;
    }

    static HandIn file(const std::string& student, const std::string& answers, const std::string& more = "") {
        return {student + ".json", [=] {
                    return replaced(
                        fmt::format("{{'format' : 2, 'lesson': 'Week 3', 'student': '{}', 'answers': {{{}}}{}}}",
                                    student, answers, more),
                        "'", "\"");
                }};
    }

    /// The CSV as far as `total`.
    static QString pointsOf(const Marks& marks) {
        Marks plain = marks;
        for (MarkedStudent& student : plain.students) {
            student.notes.clear();
        }
        return QString::fromStdString(plain.toCsv())
            .remove(",student_id,handed_in_at,marking_notes")
            .replace(",,,\n", "\n");
    }

    static bool isRight(const char* typed, double expected) {
        return judged({.kind = Question::Kind::Number, .answer = "a"}, typed, {.readings = {{"a", expected}}}).right;
    }

    static QString faultsOf(const std::string& step) {
        const Lesson lesson = checkedLesson("format = 2\n[[step]]\n" + step);
        const std::vector<std::string> faults = faultsAsWritten(lesson, lesson.steps.front());
        return joined(faults.empty() ? faultsWhenRun(lesson.steps.front()) : faults, " ").c_str();
    }

private slots:
    void dollarsFollowPandocsRule() {
        const auto maths = [](const char* text) { return joined(mathsOf({.caption = text}), "|"); };
        QCOMPARE(maths("$5 and $10, or $ 3$"), "");
        QCOMPARE(maths("\\$a\\$, `$b$`"), "");
        QCOMPARE(maths("$a$1"), "");
        QCOMPARE(maths("$a_{i}$, $$b\\$ $$"), "\\textstyle a_{i}|b\\$");
        QCOMPARE(expressionsOf({.caption = "$x^{2}$ is {noise_sd}"}), std::vector<std::string>{"noise_sd"});
    }

    void anyTextOfFormatOneStaysWords() {
        QVERIFY(rc::check([] {
            const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1 $$$[[]]!()\n")));
            RC_ASSERT(joined(transformed(spansOf(text), [](const Span& span) { return std::string(span.whole); }),
                             "") == text);
            const std::string plain = withPlainDollars(text);
            for (const Span& span : spansOf(plain)) {
                RC_ASSERT(!span.isMaths() && span.kind != Span::Kind::Term);
            }
            RC_ASSERT(replaced(plain, "\\", "") == text);
        }));
    }

    void aLessonOfFormatOneIsWrittenInTheNewestFormat() {
        const Lesson old = checkedLesson("format = 1\n[[step]]\nlab = 'kl'\ncaption = 'From $a$ to [[b]].'");
        QVERIFY(mathsOf(old.steps.front()).empty() && lessonToText(old).starts_with("format = 4") &&
                checkedLesson(lessonToText(old)) == old);
        QVERIFY(checkedLesson(lessonToText(sheet())) == sheet());
        QVERIFY(errorFrom([] {
                    checkedLesson("format = 1\n[[step]]\nlab = 'kl'\nnotes = 'a'");
                }).contains("line 4: 'notes' needs format = 2"));
    }

    void aTermIsMarkedOnceAndAsAWholeWord() {
        const Lesson lesson = sheet();
        const RichText words = StepWriter(lesson, lesson.steps.front(), {}).add("A priori, Priors are a prior.").words;
        QCOMPARE(words.markdown, "A priori, \uE0000\uE001 are a prior.");
        QVERIFY(words.insets.at(0).text == "Priors" &&
                words.insets.at(0).detail.find("before the data") != std::string::npos);
    }

    void homeworkHoldsNoAnswer() {
        const QString text = lessonToText(asHomework(sheet())).c_str();
        for (const char* secret : {"SECRET", "posterior_mean", "noise_sd > 1", "answer =", "within"}) {
            QVERIFY2(!text.contains(secret), secret);
        }
        QVERIFY(text.contains("Three parts in four") &&
                errorFrom([&] { marked(asHomework(sheet()), {}); }).contains("no answers"));
    }

    void anOpenQuestionShowsOnlyTheData() {
        for (const Lab* lab : allLabs()) {
            Report report = reportOf(quick(newScene(*lab)));
            hideAnswer(report, {.kind = Question::Kind::Number});
            QVERIFY(report.metrics.empty() && report.notices.empty());
            for (const Panel& panel : report.panels) {
                QVERIFY(panel.readout.empty() || isCaution(panel.readout));
                QVERIFY(panel.handles.empty() && panel.table.empty());
                QVERIFY(std::ranges::all_of(panel.marks, [](const Mark& mark) {
                    return std::holds_alternative<Points>(mark.shape) || std::holds_alternative<Picture>(mark.shape) ||
                           isCaution(mark);
                }));
            }
        }
    }

    void anOpenQuestionHidesTheFitsWarnings() {
        Report stuck =
            reportOf(sceneOf("mcmc", {{"target", "bimodal"}, {"sampler", "metropolis"}, {"samples", 300.0}}));
        QVERIFY(!stuck.notices.empty());
        hideAnswer(stuck, {.kind = Question::Kind::Choice});
        QVERIFY(stuck.notices.empty());
    }

    void anOpenQuestionKeepsTheClinicalCaution() {
        for (const auto& [lab, panel] : {std::pair("lesion", "patch"), std::pair("lesion", "referral"),
                                         std::pair("segment", "picture"), std::pair("segment", "dice")}) {
            Report report{.panels = {panelOf(reportOf(quick(sceneOf(lab))), panel)}};
            hideAnswer(report, {.kind = Question::Kind::Choice});
            const Panel& main = report.panels.front();
            QVERIFY2(isCaution(main.readout) ||
                         std::ranges::any_of(main.marks, [](const Mark& mark) { return isCaution(mark); }),
                     panel);
        }
    }

    void eitherMapCarriesTheCautionWithoutTheScan() {
        Scene scene = quick(sceneOf("segment"));
        scene.view.panels = {{"picture", false}};
        const Report whole = reportOf(scene);
        for (const char* map : {"aleatoric", "epistemic"}) {
            Report report{.panels = {panelOf(whole, map)}};
            QVERIFY2(isCaution(report.panels.front().readout), map);
            hideAnswer(report, {.kind = Question::Kind::Choice});
            QVERIFY2(isCaution(report.panels.front().readout), map);
        }
    }

    void eachStudentIsMarkedOnTheirOwnNumbers() {
        const Lesson lesson = sheet();
        const auto answerOf = [&](const char* name) {
            const Numbers y = sceneFor(lesson, lesson.steps[1], name).data->y();
            return fmt::format("'mean': {}", (y[0] + y[1] + y[2]) / 4);
        };
        QCOMPARE(sceneFor(lesson, lesson.steps[1], " A ").number("seed"), 3826002220.0);  // FNV-1a of "a"
        QCOMPARE(pointsOf(marked(lesson, {file("Ada", answerOf("ada")), file("Bo", answerOf("Ada"))})),
                 "student,mean,band,noise,prior,why,total\nAda,2,0,0,0,,2\nBo,0,0,0,0,,0\n");
    }

    void badFilesAreReportedAndTheRestMarked() {
        const Marks marks =
            marked(sheet(), {{"torn.json", [] { return "{'format': 2, 'less"; }},
                             {"deep.json", [] { return std::string(100'000, '['); }},
                             {"other.json", [] { return replaced(file("c", "").read(), "Week 3", "Week 4"); }},
                             file("=1+1", "'band': 2, 'why': '@a,b'"),
                             file("greedy", "'band': 1", ", 'total': 7"),
                             file("GREEDY ", "'band': 2"),
                             file("odd", "'band': 9, 'mean': {'score': 2}, 'prior': [1], 'noise': 3")});
        QCOMPARE(
            pointsOf(marks),
            "student,mean,band,noise,prior,why,total\n'=1+1,0,1,0,0,\"'@a,b\",1\ngreedy,0,0,0,0,,0\nodd,0,0,0,0,,0\n");
        QCOMPARE(marks.problems.size(), 9U);
        const QString problems = joined(marks.problems, "\n").c_str();
        QVERIFY(problems.contains("another lesson") && problems.contains("claim 'total'") &&
                problems.contains("repeats the name"));
    }

    void aTaskCountsOnlyWhatWasWithinReach() {
        Lesson lesson = sheet();
        lesson.steps[3].ask.answer = "length_scale > 1 || points == 21";
        const Scene start = sceneFor(lesson, lesson.steps[3], "a");
        const auto totalAfter = [&](const Edit& edit) {
            return marked(lesson, {file("a", "\"noise\": " + editsBetween(start, edited(start, edit)).dump())})
                .students.at(0)
                .total();
        };
        QCOMPARE(totalAfter(SetParameters{{{"length_scale", 2.0}}}), 0.0);
        QCOMPARE(totalAfter(SetParameters{{{"points", 21.0}}}), 0.0);
        QCOMPARE(totalAfter(AddPoints{{{1.2, 2}}}), 1.0);
        lesson.steps[3].ask.keepsData = true;
        QCOMPARE(totalAfter(AddPoints{{{1.2, 2}}}), 0.0);
    }

    void aNumberIsReadAsStudentsWriteIt() {
        const std::vector<std::pair<const char*, double>> spellings{
            {"1/3", 0.3333},      {"87.6%", 0.876},   {"87,6 %", 87.6},  {"1 × 10^-3", 1e-3},
            {"2.5x10⁻³", 2.5e-3}, {"–2.5", -2.5},     {"- 2,5", -2.5},   {"≈ ½", 0.5},
            {"10^{-2}", 0.01},    {"sqrt(2)", 1.414}, {"exp(1)", 2.718}, {"-1/4", -0.25},
            {"1E-3", 1e-3},       {"0", 0},           {"0", 5.6e-17}};
        for (const auto& [typed, value] : spellings) {
            QVERIFY2(isRight(typed, value) && !isRight(typed, 2 * value + 0.01), typed);
        }
        QVERIFY(!isRight("0.714%", 0.714) && !isRight("0", 1e-6) && !isRight("1e-20", 1e-15));
        for (const char* typed : {"", "%", "1/0", "x", "2x", "1,250", "1 1/2", "1 < 2", "1 or 2", "1, 2", "nan"}) {
            QVERIFY2(!TypedAnswer::read(typed), typed);
        }
        QCOMPARE(TypedAnswer::read("–1/3")->inWords(), "Read as −0.333333.");
        QCOMPARE(TypedAnswer::read("87.6%")->inWords(), "Read as 87.6 per cent, which is 0.876.");
    }

    void aHandInAsTextSurvivesAWebForm() {
        QVERIFY(rc::check([] {
            const auto file = *rc::gen::nonEmpty<std::string>();
            const std::string text = handInAsText(file);
            const std::string html = "<p dir=\"ltr\">Dear teacher, " + replaced(text, "\n", "&nbsp;<br>\r\n&gt; ");
            RC_ASSERT(handInFilesIn(html + text) == std::vector(2, file));
        }));
    }

    void eachStudentKeepsTheirOwnWorkAndTheirNumbers() {
        const Lesson lesson = asHomework(sheet());
        MemoryStorage storage;
        WorkStore store(storage, lesson);
        Work work{.student = "Adda", .studentId = "7"};
        work.answers["mean"] = fmt::format("{}*3/4", meanOfSheet("Adda"));
        store.save(work);
        QVERIFY(store.load("Bo").answers.empty() && store.load(" adda").answers == work.answers);
        store.correctName("Adda", "Ada");
        QVERIFY(!store.knows("Adda"));
        const std::string text = handInFile(lesson, store.load("Ada"), "2027-03-01T10:00:00.000Z");
        const MarkedStudent ada = marked(sheet(), {{"a.json", [&] { return std::string(text); }}}).students.at(0);
        QVERIFY(ada.name == "Ada" && ada.studentId == "7" && ada.total() == 2);
        QCOMPARE(ada.notes.at(0), "The name was corrected, and the numbers are those of 'Adda'.");
    }

    void aSheetThatIsIssuedAgainKeepsItsAnswersAndAnotherDoesNot() {
        const Lesson first = asHomework(sheet());
        MemoryStorage storage;
        Work work{.student = "Ada"};
        work.answers = {{"mean", "1.5"}, {"band", 2}, {"why", "Because."}};
        WorkStore(storage, first).save(work);

        Lesson second = first;
        std::ranges::reverse(second.steps[2].ask.choices);
        second.steps[1].ask.prompt = "Give the posterior mean.";
        second.steps[5].ask.id = "reason";
        second.steps.push_back({.isSlide = true, .ask = {Question::Kind::Text, "more", "Anything else?"}});
        Work carried = WorkStore(storage, second).load("Ada");
        QCOMPARE(carried.answers.dump(), R"({"mean":"1.5","band":1,"reason":"Because."})");
        QCOMPARE(carried.revised, std::set<std::string>{"mean"});

        Lesson other = first;
        for (LessonStep& step : other.steps) {
            step.ask.prompt += " Now for the prior.";
        }
        WorkStore otherStore(storage, other);
        QVERIFY(otherStore.load("Ada").answers.empty());
        otherStore.save({.student = "Ada"});
        otherStore.forget("Ada");
        QVERIFY(WorkStore(storage, first).load("Ada").answers == work.answers);
    }

    void aReadersAnswersFollowTheirIdsWhenEveryWordChanges() {
        MemoryStorage storage;
        Lesson lesson = sheet();
        Work work;
        for (const std::size_t place : lesson.questions()) {
            work.answers[lesson.steps[place].ask.id] = 2;
        }
        WorkStore(storage, lesson).save(work);
        for (LessonStep& step : lesson.steps) {
            eachText(step, [](const char* /*key*/, std::string& text) { text += " In plainer words."; });
        }
        const Work later = WorkStore(storage, lesson).load("");
        QVERIFY(later.answers == work.answers);
        QCOMPARE(later.revised.size(), lesson.questions().size());
    }

    void workOfTheFirstReleaseIsMigratedOnce() {
        MemoryStorage storage;
        const std::string key =
            fmt::format("homework-{:08x}", fingerprint("Week 3meannumberbandchoicenoisetaskpriorsketchwhytext"));
        storage.store(key, R"({"place":2,"seen":[0,2],"student":"Ada","answers":{"band":2}})");
        WorkStore store(storage, asHomework(sheet()));
        QVERIFY(store.migrateSingleStudent() == "Ada" && !store.migrateSingleStudent());
        QCOMPARE(store.load("Ada").answers.dump(), R"({"band":2})");
        QCOMPARE(LessonProgress::fromText(storage.stored(store.progressKey())).place, 2);
    }

    void editsGiveTheSceneBack() {
        const Scene start = sceneOf("gp");
        const Scene end = edited(edited(edited(start, RemovePoints{{2, 5}}), MovePoint{0, {0.1, 2}}),
                                 SetParameters{{{"seen", 4.0}, {"noise_sd", 0.7}}});
        QVERIFY(withEdits(start, editsBetween(start, end), [](const std::string& /*name*/) { return true; }) == end);
    }

    void aSketchIsToldWhereItIsOff() {
        const Panel answer{.x = {"x", {0, 1}},
                           .y = {"y", {-5, 5}},
                           .marks = {{"a", "", Role::Posterior, Band{{0, 1}, {-1, -1}, {1, 1}}, Part::BandForF},
                                     {"b", "", Role::Posterior, Curve{{0, 1}, {0, 0}}, Part::Mean}}};
        Sketch sketch({0, 1});
        sketch.draw(Sketch::Pen::Mean, {0, 0.3}, {1, -0.3});
        QVERIFY(sketch.faults(answer).at(0).starts_with("Draw both"));
        sketch.draw(Sketch::Pen::Band, {0, 1.5}, {1, 0.6});
        QVERIFY(Sketch::fromStrokes({0, 1}, sketch.strokes()).faults(answer).empty());
        sketch.draw(Sketch::Pen::Mean, {0.6, 3}, {1, 3});
        sketch.draw(Sketch::Pen::Band, {0.6, 3.1}, {1, 3.1});
        QCOMPARE(joined(sketch.faults(answer), " "),
                 "The mean is too high from 0.60 to 1.00. The band is too narrow from 0.60 to 1.00.");
    }

    void checkNamesWhatIsBroken() {
        const std::string task =
            "lab = 'kl'\ncontrols = ['q_mean', 'q_sd']\nask = { kind = 'task', prompt = 'a', answer = ";
        QCOMPARE(faultsOf(task + "'abs(kl_qp - 2) < 0.001 && q_sd > 2' }"), "");
        const std::map<std::string, QString> faults{
            {task + "'q_mean > 9' }", "out of the controls' reach"},
            {task + "'q_mean > 0' }", "done before"},
            {task + "'kl > 0' }", "Unknown figure 'kl'"},
            {"text = 'The [[elbo]].'", "'elbo' is undefined"},
            {"text = '![a](b.png)'", "'b.png'"},
            {"lab = 'gp'\ncaption = '{mean(0)[7]}'", "no value"},
            {"lab = 'gp'\nwhy = [{ maths = '\\term{prediction/men}{}{a}' }]", "'prediction/mean'"},
            {"lab = 'kl'\nask = { kind = 'sketch', prompt = 'a' }", "no mean and band"},
            {"ask = { kind = 'choice', prompt = 'a', choices = ['b', 'c'], answer = 3 }", "from 1 to 2"}};
        for (const auto& [step, words] : faults) {
            QVERIFY2(faultsOf(step).contains(words), qPrintable(words + " is not in: " + faultsOf(step)));
        }
    }
};

QTEST_APPLESS_MAIN(HomeworkTest)
#include "homework_test.moc"
