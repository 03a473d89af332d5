#include "core/course/course.h"

#include <QDir>

#include "core/course/glossary.h"
#include "core/course/guide.h"
#include "core/course/lectures.h"
#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "core/course/notation.h"
#include "core/course/spans.h"
#include "core/data/built_in.h"
#include "support/checks.h"

using namespace credence;

/// The course as written. tests/app/course_answers_test.cpp runs it, and tests/course checks what it claims.
class CourseTest : public Test {
    Q_OBJECT

    static bool holds(const std::vector<std::string>& names, const std::string& name) {
        return std::ranges::count(names, name) > 0;
    }

    static std::vector<GlossaryTerm> allTerms() { return course().back().termsSoFar(); }

    static std::vector<LessonStep> withoutNotes(const CourseEntry& entry) {
        return transformed(entry.outline().steps, [](LessonStep step) {
            step.notes.clear();
            return step;
        });
    }

    static std::vector<std::string> lessonsOf(const CoursePath& path) {
        std::vector<std::string> lessons;
        for (const std::vector<std::string>& meeting : path.meetings) {
            append(lessons, meeting);
        }
        return lessons;
    }

    static void expectSoundQuestion(Faults& faults, const std::string& place, const Question& ask) {
        faults.expect(!ask.explanation.empty(), place + " explains nothing");
        for (const Question::Option& choice : ask.choices) {
            const bool right = &choice == ask.choiceNumbered(parseNumber(ask.answer).value_or(0));
            faults.expect(right || (!choice.reply.empty() &&
                                    std::ranges::count(ask.choices, choice.reply, &Question::Option::reply) == 1),
                          place + " has a wrong choice without a reply of its own");
        }
    }

private slots:
    void everyFileIsALessonOfTheCourse() {
        QStringList names;
        for (const CourseEntry& entry : course()) {
            names << QString::fromStdString(entry.name + ".credence");
        }
        names.sort();
        QCOMPARE(names, QDir("resources/lessons").entryList(QDir::Files, QDir::Name));
    }

    void anOutlineLacksOnlyTheMaths() {
        for (const CourseEntry& entry : course()) {
            QVERIFY2(entry.outline() == lessonFromText(builtInText(entry.fileName()), {}), entry.name.c_str());
        }
    }

    void eachLessonMeetsTheStandard() {
        Faults faults;
        for (const CourseEntry& entry : course()) {
            const Lesson lesson = entry.load();
            const auto expect = [&](bool met, const char* want) { faults.expect(met, entry.name + " needs " + want); };
            const auto live = std::ranges::count(lesson.steps, false, &LessonStep::isSlide);
            const LessonStep& last = lesson.steps.back();
            std::set<Question::Kind> kinds;
            for (const std::size_t place : lesson.questions()) {
                kinds.insert(lesson.steps[place].ask.kind);
                expectSoundQuestion(faults, fmt::format("{}:{}", entry.name, place + 1), lesson.steps[place].ask);
            }
            expect(lesson.steps.front().isSlide, "an opening slide");
            expect(live >= 5 && live <= 10 && lesson.steps.size() <= 18, "5 to 10 live steps, of at most 18");
            expect(std::ranges::any_of(lesson.steps, [](const LessonStep& step) { return step.why.size() > 1; }),
                   "a derivation");
            expect(lesson.questions().size() >= 6 && kinds.size() >= 3, "six questions, of three kinds");
            expect(std::ranges::count(lesson.steps, "", &LessonStep::code) + 1 == std::ssize(lesson.steps),
                   "one listing");
            expect(lesson.personal, "personal = true");
            expect(last.isSlide && last.title.starts_with("Summary"), "a summary");
            for (const LessonStep& step : lesson.steps) {
                expect(!step.notes.empty(), "notes on every step");
                expect(!step.title.empty() && std::ranges::count(lesson.steps, step.title, &LessonStep::title) == 1,
                       "a title of its own on every step");
                expect(step.isSlide || step.ask || !step.details.empty(), "details for a reader alone");
                expect(step.task.empty() || !step.after.empty(), "an after for every try");
                for (const std::string& formula : mathsOf(step)) {
                    expect(lesson.pictureOf(formula) != nullptr, "credence typeset");
                }
            }
        }
        QVERIFY(faults.none());
    }

    void aWorkedExampleComesBeforeTheFirstCalculation() {
        for (const CourseEntry& entry : course()) {
            const std::vector<LessonStep>& steps = entry.outline().steps;
            const auto first = std::ranges::find_if(steps, [](const LessonStep& step) {
                return step.title.starts_with("Worked example") || step.ask.kind == Question::Kind::Number;
            });
            QVERIFY2(first != steps.end() && first->ask.kind != Question::Kind::Number, entry.name.c_str());
        }
    }

    void aLectureHasItsStepsWithTheirMaths() {
        QCOMPARE(lectures().size(), 2);
        for (const CourseEntry& entry : lectures()) {
            std::vector<std::string> titles{entry.plan->title};
            for (const LecturePlan::Part& part : entry.plan->parts) {
                append(titles, part.steps);
            }
            const Lesson lecture = entry.load();
            QCOMPARE(transformed(lecture.steps, &LessonStep::title), titles);
            QCOMPARE(transformed(entry.outline().steps, &LessonStep::title), titles);
            for (const LessonStep& step : lecture.steps) {
                QVERIFY2(
                    std::ranges::all_of(mathsOf(step),
                                        [&](const std::string& maths) { return lecture.pictureOf(maths) != nullptr; }),
                    step.title.c_str());
            }
        }
    }

    void noNameOrSymbolIsDefinedTwice() {
        Faults faults;
        std::map<std::string, std::string> owners;
        const auto claim = [&](const std::string& word, const std::string& owner) {
            const auto [first, isNew] = owners.try_emplace(word, owner);
            faults.expect(isNew, fmt::format("{} of {} is already {}'s", word, owner, first->second));
        };
        for (const CourseEntry& entry : course()) {
            claim("the title " + entry.outline().title, entry.name);
            for (const GlossaryTerm& term : entry.outline().terms) {
                faults.expect(!term.definition.empty() && definitionOf(term).find('\\') == std::string::npos,
                              term.name + " has no definition that reads as plain text");
                if (!term.symbol.empty()) {
                    claim("the symbol " + plainWords(term.symbol), entry.name);
                }
                for (const std::string& name : concatenated({term.name}, term.also)) {
                    claim("the name " + asciiLower(name), entry.name);
                }
            }
        }
        for (const Notation& each : courseNotation()) {
            for (const std::string& symbol : each.symbols) {
                claim("the notation " + symbol, each.lesson);
            }
        }
        QVERIFY(faults.none());
    }

    void anAbbreviationIsMarkedOnlyInCapitals() {
        const std::vector<GlossaryTerm> terms{{"MAP"}, {"Dice score"}};
        const auto places = transformed(mentionsIn("A map, two MAPs and a dice score", terms), &Mention::at);
        QCOMPARE(places, (std::vector<std::size_t>{11, 22}));
        QCOMPARE(findTerm("map", terms), terms.data());
    }

    void noGreekLetterComesBeforeTheNotationHasIt() {
        const QRegularExpression letter(R"(\p{Greek}|\\[A-Za-z]+)");
        Faults faults;
        QString known;
        for (const CourseEntry& entry : course()) {
            for (const Notation& each : courseNotation()) {
                known += each.lesson == entry.name ? joined(each.symbols, "").c_str() : "";
            }
            for (const LessonStep& step : withoutNotes(entry)) {
                std::string text = joined(formulasOf(step), " ");
                eachText(step, [&](const char* /*key*/, const std::string& words) { text += " " + words; });
                for (const auto& match : letter.globalMatch(QString::fromStdString(text))) {
                    const QString plain = plainWords("$" + match.captured().remove("var").toStdString() + "$").c_str();
                    faults.expect(
                        plain.size() != 1 || plain[0].script() != QChar::Script_Greek || known.contains(plain),
                        entry.name + " uses " + plain.toStdString());
                }
            }
        }
        QVERIFY(faults.none());
    }

    void noLessonUsesALaterLessonsTerm() {
        // Each is explained where it stands, and only points forward or is part of a longer name.
        std::set<std::string> allowed{"basis-functions: least squares", "wrong-model: Gaussian process",
                                      "method-arena: calibration"};
        Faults faults;
        const std::vector<GlossaryTerm> terms = allTerms();
        for (const CourseEntry& entry : course()) {
            const std::vector<std::string> known = namesOf(entry.termsSoFar());
            std::vector<LessonStep> steps = withoutNotes(entry);
            // What follows there is the titles of books and papers.
            steps.back().text = steps.back().text.substr(0, steps.back().text.find("Read on"));
            for (const GlossaryTerm& term : termsMentioned(steps, terms)) {
                const std::string use = entry.name + ": " + term.name;
                faults.expect(holds(known, term.name) || allowed.erase(use) > 0, use);
            }
        }
        QVERIFY(faults.none());
        QVERIFY2(allowed.empty(), joined({allowed.begin(), allowed.end()}, ", ").c_str());
    }

    void aLessonCarriesTheEarlierTermsThatItMentions() {
        const std::vector<std::string> names = namesOf(findLesson("priors-regularise")->load().terms);
        QVERIFY(holds(names, "posterior") && holds(names, "MAP"));
        QVERIFY(!holds(names, "p-value") && !holds(names, "Gaussian process"));
        const std::vector<GlossaryTerm> terms{{"prior"}, {"posterior"}, {"posterior predictive"}, {"mean"}};
        const LessonStep step{.caption = "The Posterior predictives: {mean(1)}, $prior$."};
        QCOMPARE(joined(namesOf(termsMentioned({step}, terms)), ","), "posterior predictive");
    }

    void needsPointBackAndAreOnTheOpeningSlide() {
        Faults faults;
        for (const CourseEntry& entry : course()) {
            const std::string slide = asciiLower(replaced(entry.outline().steps.front().text, "\n", " "));
            faults.expect(entry.needs.empty() == (entry.number() == 1), entry.name + " needs nothing");
            for (const std::string& name : entry.needs) {
                const CourseEntry* need = findLesson(name);
                faults.expect(need != nullptr && need->number() < entry.number(),
                              name + " is not before " + entry.name);
                faults.expect(need == nullptr || slide.find(asciiLower(need->outline().title)) != std::string::npos,
                              entry.name + " does not give the title of " + name);
            }
        }
        QVERIFY(faults.none());
    }

    void aPathHoldsWhatItsLessonsNeedOrSaysSo() {
        const GuidePage page = courseMap().back();
        QCOMPARE(transformed(coursePaths(), [](const CoursePath& path) { return path.meetings.size(); }),
                 (std::vector<std::size_t>{1, 6, 13}));
        QCOMPARE(lessonsOf(coursePaths().back()), namesOf(course()));
        for (std::size_t i = 0; i < coursePaths().size(); ++i) {
            const GuidePage::Row& last = page.parts.at(i).rows.back();
            std::vector<std::string> met = last.label == "Left out" ? transformed(last.links, &GuidePage::Link::lesson)
                                                                    : std::vector<std::string>{};
            for (const std::string& name : lessonsOf(coursePaths()[i])) {
                QVERIFY2(!holds(met, name), name.c_str());
                for (const std::string& need : findLesson(name)->needs) {
                    QVERIFY2(holds(met, need), joined({name, need}, " needs ").c_str());
                }
                met.push_back(name);
            }
        }
    }
};

QTEST_GUILESS_MAIN(CourseTest)
#include "course_test.moc"
