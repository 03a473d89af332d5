#include <QScrollBar>

#include "core/course/course.h"
#include "core/course/lesson_check.h"
#include "core/course/markup.h"
#include "support/checks.h"
#include "support/window_driver.h"
#include "ui/lesson/step_header.h"

using namespace credence;

/// Presents the whole course at 1024×768 with one key, or only the lesson file that CREDENCE_LESSON names.
/// CREDENCE_SHOTS names a folder for pictures of each step, as a student sees it at 1366×768.
class CourseWalkTest : public Test {
    Q_OBJECT

    static bool hasMark(const Report& report, const std::string& name) {
        return std::ranges::any_of(report.panels, [&](const Panel& panel) {
            return std::ranges::any_of(panel.marks, [&](const Mark& mark) {
                return panel.slot() + "/" + mark.layer == name && panel.shows(mark);
            });
        });
    }

    /// These steps are about a sampler that goes wrong, and two of the real penguins were never measured.
    static bool isMeant(const std::string& notice, const std::string& lesson, const std::string& step) {
        static const std::map<std::string, std::set<std::string>> failing{
            {"monte-carlo",
             {"Rejection in 20 dimensions", "Where it fails: a narrow proposal", "Where it fails: many dimensions"}},
            {"sampling", {"Very small steps", "Tune the step size", "Where it fails"}},
            {"hamiltonian-monte-carlo",
             {"Choose the length of a trajectory", "Divergent transitions", "A funnel in real data", "Where it fails"}},
            {"groups", {"The funnel"}}};
        return (failing.contains(lesson) && failing.at(lesson).contains(step)) ||
               (lesson == "checking-a-model" && notice.starts_with("The model leaves out 2 rows"));
    }

    static std::vector<std::string> faultsOfStep(WindowDriver& ui) {
        const LessonSession& session = ui.window.session();
        const LessonStep& step = *session.step();
        if (!ui.window.live().error().empty()) {
            return {ui.window.live().error()};
        }
        std::vector<std::string> faults;
        for (const std::string& notice : step.isSlide ? std::vector<std::string>{} : ui.report().notices) {
            if (!isMeant(notice, session.name(), step.title)) {
                faults.push_back("notice: " + notice);
            }
        }
        const auto expect = [&](bool holds, const std::string& fault) {
            if (!holds) {
                faults.push_back(fault);
            }
        };
        for (const std::string& expression : expressionsOf(step)) {
            expect(ui.report().readings.contains(expression), "no value for " + expression);
        }
        for (const std::string& fault : faultsAsWritten(session.lesson(), step)) {
            faults.push_back(fault);
        }
        for (const Term& term : termsOf(joined(formulasOf(step), " "))) {
            expect(hasMark(ui.report(), term.mark), "no mark " + term.mark);
        }
        for (const std::string& layer : step.reveal) {
            expect(hasMark(ui.report(), layer), "no layer " + layer);
        }
        for (const std::string& name : step.controls) {
            expect(findSpec(findLab(step.scene.lab).parameters(step.scene), name).applies, "idle control " + name);
        }
        for (const std::string& formula : mathsOf(step)) {
            expect(session.lesson().pictureOf(formula) != nullptr, "run credence typeset");
        }
        for (const QLabel* label : ui.window.page().findChildren<QLabel*>("label")) {
            expect(!label->isVisible() || label->height() >= label->heightForWidth(label->width()),
                   "a control's label is cut off: " + label->text().toStdString());
        }
        const int height = ui.window.page().plots().height();
        expect(step.isSlide || height >= 400, fmt::format("the words leave the plots {} pixels of 400", height));
        expect(ui.window.size() == QSize(1024, 768), "the page does not fit");
        return faults;
    }

    static void present(WindowDriver& ui, bool presenting) {
        ui.press(Qt::Key_F5);
        ui.window.showNormal();  // the screen that tests run on has a size of its own
        ui.window.resize(presenting ? 1024 : 1366, 768);
        QTest::qWait(30);
    }

    static void takeShot(WindowDriver& ui, const QString& name) {
        if (qEnvironmentVariableIsSet("CREDENCE_SHOTS")) {
            present(ui, false);
            ui.window.grab().save(qEnvironmentVariable("CREDENCE_SHOTS") + "/" + name + ".png");
            present(ui, true);
        }
    }

    /// From the open step to the one after it.
    static std::vector<std::string> walkStep(WindowDriver& ui, const QString& name) {
        const LessonSession& session = ui.window.session();
        const auto uncover = [&](bool unfolding) {
            while (session.isAsking() || session.coveredCount() > 0 || (unfolding && session.canUnfold())) {
                ui.press(Qt::Key_PageDown);
            }
        };
        ui.window.live().setPace(HUGE_VAL);
        ui.settle();
        if (session.isAsking()) {
            takeShot(ui, name + "-0-asked");
        }
        uncover(false);
        std::vector<std::string> faults;
        const auto* words = ui.window.findChild<StepHeader*>();
        if (!QTest::qWaitFor([&] { return words->verticalScrollBar()->maximum() == 0; }, 10'000)) {
            faults.emplace_back("a clicker cannot reach the end of the words");
        }
        takeShot(ui, name + "-1-shown");
        if (session.canUnfold()) {
            uncover(true);
            takeShot(ui, name + "-2-why");
        }
        uncover(true);
        ui.window.grab();
        append(faults, faultsOfStep(ui));
        QTest::keyClick(ui.window.windowHandle(), Qt::Key_PageDown);
        return faults;
    }

private slots:
    void oneKeyPresentsEveryStep() {
        const ScratchHome home;
        WindowDriver ui(std::nullopt, {1024, 768});
        LessonSession& session = ui.window.session();
        const QString file = qEnvironmentVariable("CREDENCE_LESSON");
        if (file.isEmpty()) {
            session.openBuiltIn(course().front().name);
        } else {
            QFile text(file);
            QVERIFY(text.open(QIODevice::ReadOnly));
            session.open(checkedLesson(text.readAll().toStdString()), 0);
        }
        present(ui, true);
        QStringList faults;
        for (const std::string& lesson : file.isEmpty() ? namesOf(course()) : std::vector<std::string>{""}) {
            QCOMPARE(session.name(), lesson);
            const int steps = static_cast<int>(session.lesson().steps.size());
            for (int index = 0; index < steps; ++index) {
                QCOMPARE(session.index(), index);
                const QString name = fmt::format("{}-{:02}", lesson.empty() ? "step" : lesson, index + 1).c_str();
                for (const std::string& fault : walkStep(ui, name)) {
                    faults << name + ": " + fault.c_str();
                }
            }
        }
        for (const QString& fault : faults) {
            qWarning() << fault;
        }
        QVERIFY(faults.isEmpty());
    }
};

QTEST_MAIN(CourseWalkTest)
#include "course_walk_test.moc"
