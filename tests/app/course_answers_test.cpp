#include "core/course/course.h"
#include "core/course/homework.h"
#include "core/course/lesson_check.h"
#include "core/course/rich_text.h"
#include "core/course/sketch.h"
#include "core/engine/editing.h"
#include "support/checks.h"
#include "support/command_line.h"

using namespace credence;

/// Runs every lesson, or those named on the command line, as in everyQuestionTellsRightFromWrong:elbo.
class CourseAnswersTest : public Test, private CommandLine {
    Q_OBJECT

    struct Attempt {
        Json given;
        bool right;
        std::optional<Scene> scene;  ///< As the student leaves a task.
    };

    static void addLessons() {
        QTest::addColumn<QString>("name");
        for (const CourseEntry& entry : course()) {
            QTest::newRow(entry.name.c_str()) << QString::fromStdString(entry.name);
        }
    }

    /// The answer that "Reveal" prints, typed back in.
    static std::vector<Attempt> numberAttempts(const Lesson& lesson, const LessonStep& step, const Report& report) {
        const std::string shown =
            splitList(StepWriter(lesson, step, report.readings).addAnswer().words.markdown, ' ').at(1);
        const double value = report.readings.at(step.ask.answer);
        const double miss = 1.5 * (step.ask.within > 0 ? step.ask.within : 0.01 * std::abs(value));
        // A leeway that lets in the opposite sign, or both half and double, would pass a guess.
        const bool loose = value != 0 && step.ask.within >= std::abs(value);
        return {{shown.substr(0, shown.size() - 1), true},
                {value + miss, false},
                {value - miss, false},
                {loose ? 0 : 2 * value + miss * (value < 0 ? -1 : 1), false}};
    }

    template <typename Shape>
    static const Shape& drawnAs(const Panel& panel, Part part) {
        const auto mark = std::ranges::find_if(panel.marks, [&](const Mark& each) {
            return each.part == part && std::holds_alternative<Shape>(each.shape);
        });
        return std::get<Shape>(panel.marks.at(mark - panel.marks.begin()).shape);
    }

    /// The true mean and band, and then each of them spoilt.
    static std::vector<Attempt> sketchAttempts(const Panel& panel) {
        const Curve& mean = drawnAs<Curve>(panel, Part::Mean);
        const Band& band = drawnAs<Band>(panel, Part::BandForF);
        const auto stroke = [](const Numbers& x, const Numbers& y) {
            Json points = Json::array();
            for (std::size_t i = 0; i < x.size(); ++i) {
                points.push_back({x[i], y[i]});
            }
            return Json::array({points});
        };
        const Interval view = panel.y.range;
        const auto level = [&](double y) { return stroke({panel.x.range.low, panel.x.range.high}, {y, y}); };
        return {{{{"mean", stroke(mean.x, mean.y)}, {"band", stroke(band.x, band.high)}}, true},
                {{{"mean", level(view.high)}, {"band", level(view.high - 0.1 * view.span())}}, false},
                {{{"mean", level(view.low)}, {"band", level(view.low + 0.1 * view.span())}}, false}};
    }

    /// The true mean and half-width at each of a sketch's places, as far as the panel shows them.
    struct Trace {
        Numbers x;
        Numbers mean;
        Numbers halfWidth;

        Trace(const Panel& panel, int places) : x(evenGrid(panel.x.range, places)) {
            const auto heightAt = [](const Numbers& xs, const Numbers& ys, double place) {
                return ys[std::min<std::size_t>(std::ranges::lower_bound(xs, place) - xs.begin(), xs.size() - 1)];
            };
            const Curve& curve = drawnAs<Curve>(panel, Part::Mean);
            const Band& band = drawnAs<Band>(panel, Part::BandForF);
            for (const double place : x) {
                mean.push_back(panel.y.range.clamp(heightAt(curve.x, curve.y, place)));
                halfWidth.push_back(heightAt(band.x, band.high, place) - heightAt(curve.x, curve.y, place));
            }
        }

        bool passes(const Question& ask, const Report& report) const {
            Json means;
            Json edges;
            for (std::size_t i = 0; i < x.size(); ++i) {
                means.push_back({x[i], mean[i]});
                edges.push_back({x[i], mean[i] + halfWidth[i]});
            }
            return judged(ask, {{"mean", Json::array({means})}, {"band", Json::array({edges})}}, report).right;
        }
    };

    /// Whether the true mean passes with a band of any constant half-width from `least` up.
    static bool aConstantBandPasses(const Question& ask, const Report& report, double least) {
        Trace trace(report.panels.front(), 161);
        return std::ranges::any_of(evenGrid({least, 4}, 80), [&](double halfWidth) {
            std::ranges::fill(trace.halfWidth, halfWidth);
            return trace.passes(ask, report);
        });
    }

    static bool aTypicalMistakePasses(const std::string& place, const LessonStep& step, const Scene& scene,
                                      const Report& report) {
        if (place == "kernel-parameters:noisy") {
            // The mean follows the points, as if the noise were small.
            const Report fitted = finalReportOf(step, edited(scene, SetParameters{{{"noise_sd", 0.3}}}));
            return Trace(fitted.panels.front(), 161).passes(step.ask, report);
        }
        // The band covers the points, as if it were for y. Elsewhere, it has one width everywhere.
        return aConstantBandPasses(step.ask, report, place == "wrong-model:many" ? 1 : 0.02);
    }

    static std::vector<Attempt> attemptsAt(const Lesson& lesson, const LessonStep& step, const Scene& scene,
                                           const Report& report) {
        std::vector<Attempt> attempts;
        switch (step.ask.kind) {
            case Question::Kind::Number:
                return numberAttempts(lesson, step, report);
            case Question::Kind::Sketch:
                return sketchAttempts(report.panels.front());
            case Question::Kind::Task:
                return {{{}, false}, {{}, true, solutionOfTask(step, scene, report)}};
            default:
                attempts.reserve(step.ask.choices.size());
                for (std::size_t i = 1; i <= step.ask.choices.size(); ++i) {
                    attempts.push_back({i, std::to_string(i) == step.ask.answer});
                }
                return attempts;
        }
    }

private slots:
    void checkPasses_data() { addLessons(); }
    void checkPasses() {
        QFETCH(const QString, name);
        const Reply reply = run("check " + name);
        QVERIFY2(reply.status == 0, reply.out + reply.error.toUtf8());
    }

    void everySketchPassesRoughlyDrawnAndFailsItsTypicalMistake() {
        Faults faults;
        for (const CourseEntry& entry : course()) {
            const Lesson lesson = entry.load();
            for (const std::size_t index : lesson.questions()) {
                const LessonStep& step = lesson.steps[index];
                const std::string place = entry.name + ":" + step.ask.id;
                for (const std::string& student :
                     splitList(step.ask.kind == Question::Kind::Sketch ? "own,Ada,Bo,Cy" : "")) {
                    const Scene scene = withLearningDone(sceneFor(lesson, step, student == "own" ? "" : student));
                    const Report report = finalReportOf(step, scene);
                    faults.expect(Trace(report.panels.front(), 17).passes(step.ask, report),
                                  fmt::format("{} fails a rough sketch by {}.", place, student));
                    faults.expect(!aTypicalMistakePasses(place, step, scene, report),
                                  fmt::format("{} passes its typical mistake by {}.", place, student));
                }
            }
        }
        QVERIFY(faults.none());
    }

    void everyQuestionTellsRightFromWrong_data() { addLessons(); }
    void everyQuestionTellsRightFromWrong() {
        QFETCH(const QString, name);
        const Lesson lesson = findLesson(name.toStdString())->load();
        Faults faults;
        for (const std::size_t place : lesson.questions()) {
            const LessonStep& step = lesson.steps[place];
            const bool computed = step.ask.isComputed() || step.ask.kind == Question::Kind::Sketch;
            const Scene scene = computed ? withLearningDone(step.scene) : step.scene;
            const Report report = computed ? finalReportOf(step, scene) : Report{};
            for (const auto& [given, right, solved] : attemptsAt(lesson, step, scene, report)) {
                // As it is marked: from the edits alone.
                const auto anything = [](const std::string& /*name*/) { return true; };
                const Report left =
                    solved ? finalReportOf(step, withEdits(scene, editsBetween(scene, *solved), anything)) : report;
                const Judgement verdict = judged(step.ask, given, left);
                faults.expect(verdict.right == right &&
                                  (right || step.ask.kind == Question::Kind::Task || !verdict.reply.empty()),
                              fmt::format("Step {}: {} should be {}. {}", place + 1, given.dump().substr(0, 40),
                                          right ? "right" : "wrong, with a reply", verdict.reply));
            }
        }
        QVERIFY(faults.none());
    }
};

QTEST_GUILESS_MAIN(CourseAnswersTest)
#include "course_answers_test.moc"
