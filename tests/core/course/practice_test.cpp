#include <rapidcheck.h>

#include "core/course/course.h"
#include "core/course/homework.h"
#include "core/course/lesson_file.h"
#include "core/course/lesson_place.h"
#include "core/course/notebook.h"
#include "support/checks.h"

using namespace credence;

class PracticeTest : public Test {
    Q_OBJECT

    static Lesson quiz(int format) {
        return checkedLesson(
            fmt::format("format = {}\n[[step]]\n[step.ask]\nid = 'a'\nkind = 'choice'\nprompt = 'Which?'\n"
                        "choices = ['a', 'b', 'c', 'None of the above']\nanswer = 2",
                        format));
    }

private slots:
    void aShuffleShowsEveryChoiceOnceAndIsTheSameOnASheet() {
        QVERIFY(rc::check([](const std::string& title) {
            Lesson lesson = quiz(4);
            lesson.title = title;
            const std::vector<int> order = lesson.shownChoices(lesson.steps[0].ask);
            RC_ASSERT(std::ranges::is_permutation(order, std::array{1, 2, 3, 4}));
            const Lesson sheet = asHomework(lesson);
            RC_ASSERT(sheet.shownChoices(sheet.steps[0].ask) == order);
        }));
    }

    void anOlderFileKeepsItsOrderThroughSaving() {
        const Lesson lesson = checkedLesson(savedText(quiz(2)));
        QCOMPARE(lesson.shownChoices(lesson.steps[0].ask), (std::vector{1, 2, 3, 4}));
    }

    void noPlaceHoldsHalfOfTheCoursesRightChoices() {
        std::map<std::ptrdiff_t, int> counts;
        int total = 0;
        for (const CourseEntry& entry : course()) {
            for (const LessonStep& step : entry.outline().steps) {
                if (step.ask.kind == Question::Kind::Choice) {
                    const std::vector<int> order = entry.outline().shownChoices(step.ask);
                    ++counts[std::ranges::find(order, std::stoi(step.ask.answer)) - order.begin()];
                    ++total;
                }
            }
        }
        for (const std::ptrdiff_t place : {0, 1, 2}) {
            QVERIFY(counts[place] > total / 7 && counts[place] < total / 2);
        }
    }

    void detailsAreForAReaderAndNotForAnAudience() {
        LessonPlace place;
        place.open(checkedLesson("format = 4\n[[step]]\nlab = 'kl'\ndetails = 'Long.'\ncaption = 'Short.'"), 0);
        const Readings none;
        for (const bool presenting : {false, true}) {
            place.setPresenting(presenting);
            StepWriter writer(place.lesson(), *place.step(), none);
            place.addWords(writer, place.step()->caption);
            QCOMPARE(writer.words.markdown, presenting ? "Short." : "Long.\n\nShort.");
        }
    }

    void detailsWaitUntilAPredictionIsRevealed() {
        LessonPlace place;
        place.open(checkedLesson("format = 4\n[[step]]\nlab = 'kl'\ndetails = 'It rises.'\nquestion = 'Up?'"), 0);
        const Readings none;
        StepWriter writer(place.lesson(), *place.step(), none);
        place.addWords(writer, "");
        QCOMPARE(writer.words.markdown, "**Predict.** Up?");
    }

    void aListingIsColouredWithoutLosingALetter() {
        const auto kindsOf = [](const std::string& code) {
            return joined(transformed(highlightsOf(code, ProgramLanguage::Python), &Highlight::kind), " ");
        };
        QCOMPARE(kindsOf("for x1 in np.arange(2.5): # if"),
                 "keyword plain keyword plain call plain number plain comment");
        QCOMPARE(kindsOf("'# for 1'"), "plain");
        QVERIFY(rc::check([](const std::string& code) {
            RC_ASSERT(joined(transformed(highlightsOf(code, ProgramLanguage::Python), &Highlight::text), "") == code);
        }));
    }

    void aNotebookHasTheCodeTheValuesAndNoMarkupOfTheAuthors() {
        const Lesson lesson = checkedLesson(
            "format = 4\n[[step]]\nlab = 'coin'\nparameters = { heads = 3 }\n"
            "caption = 'It costs $5. <script>x</script> ![a](http://b/c.png) {heads} heads, and $a<b$.'\n"
            "formula = '\\frac{\\value{heads:0}}{n}'\ncode = \"if 1 < 2:\\n    print('$x$')\"\n"
            "ask = { id = 'a', kind = 'text', prompt = 'Change it.', explanation = 'Seven.' }");
        std::vector<PrintedStep> steps;
        steps.emplace_back(lesson, 0, "1.", ComputedStep::of(lesson, 0));
        const Json cells = Json::parse(notebookText(lesson, steps, [](const PrintBlock&) { return "iVBOR"; }))["cells"];
        std::map<std::string, std::string> sources;
        for (const Json& cell : cells) {
            sources[cell["cell_type"]] += cell["source"].get<std::string>();
        }
        QCOMPARE(sources["code"], lesson.steps[0].code);
        const QString words = QString::fromStdString(sources["markdown"]);
        QVERIFY(words.contains("\\$5. &lt;script>") && words.contains("3 heads, and $a\\lt b$"));
        QVERIFY(words.contains("$$\\frac{3}{n}$$") && !words.contains("![a]") && words.contains("(attachment:figure-"));
        QVERIFY(words.indexOf("Change it.") < words.indexOf("## Answers") &&
                words.indexOf("## Answers") < words.indexOf("Seven."));
    }
};

QTEST_GUILESS_MAIN(PracticeTest)
#include "practice_test.moc"
