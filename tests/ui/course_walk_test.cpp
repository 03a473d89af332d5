#include "core/course/course.h"
#include "core/course/lesson_check.h"
#include "core/course/markup.h"
#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

/// Presents the whole course at 1024×768 with one key. CREDENCE_SHOTS names a folder for a picture of each step.
class CourseWalkTest : public Test {
    Q_OBJECT

    static bool hasMark(const Report& report, const std::string& name) {
        return std::ranges::any_of(report.panels, [&](const Panel& panel) {
            return std::ranges::any_of(panel.marks, [&](const Mark& mark) {
                return panel.slot() + "/" + mark.layer == name && panel.shows(mark);
            });
        });
    }

    static std::vector<std::string> faultsOfStep(WindowDriver& ui) {
        const LessonSession& session = ui.window.session();
        const LessonStep& step = *session.step();
        if (!ui.window.live().error().empty()) {
            return {ui.window.live().error()};
        }
        const bool warningIsThePoint = session.name() == "sampling" && session.index() == 3;
        std::vector<std::string> faults = warningIsThePoint ? std::vector<std::string>{} : ui.report().notices;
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
        expect(step.isSlide || ui.window.page().plots().height() >= 400, "the words crowd the plots");
        expect(ui.window.size() == QSize(1024, 768), "the page does not fit");
        return faults;
    }

    static void takeShot(WindowDriver& ui, const QString& name) {
        const QPixmap shot = ui.window.grab();
        if (qEnvironmentVariableIsSet("CREDENCE_SHOTS")) {
            shot.save(qEnvironmentVariable("CREDENCE_SHOTS") + "/" + name + ".png");
        }
    }

private slots:
    void oneKeyPresentsEveryStep() {
        const ScratchHome home;
        WindowDriver ui(std::nullopt, {1024, 768});
        LessonSession& session = ui.window.session();
        session.openBuiltIn(course().front().name);
        ui.press(Qt::Key_F5);
        ui.window.showNormal();  // the screen that tests run on has a size of its own
        ui.window.resize(1024, 768);
        QStringList faults;
        std::set<std::string> asking;
        int number = 100;
        for (const CourseEntry& entry : course()) {
            QCOMPARE(session.name(), entry.name);
            const int steps = static_cast<int>(session.lesson().steps.size());
            QVERIFY(steps >= 3 && steps <= 12);
            for (int index = 0; index < steps; ++index) {
                QCOMPARE(session.index(), index);
                const QString name = QString("%1-%2-%3").arg(++number).arg(entry.name.c_str()).arg(index + 1);
                if (session.canSketch()) {
                    asking.insert(entry.name);
                }
                if (session.isAsking()) {
                    takeShot(ui, name + "-0");
                }
                while (session.isAsking() || session.coveredCount() > 0 || session.canUnfold()) {
                    ui.press(Qt::Key_PageDown);
                }
                takeShot(ui, name + "-1");
                for (const std::string& fault : faultsOfStep(ui)) {
                    faults << name + ": " + fault.c_str();
                }
                QTest::keyClick(ui.window.windowHandle(), Qt::Key_PageDown);
                ui.window.live().setPace(HUGE_VAL);
                ui.settle();
            }
        }
        for (const QString& fault : faults) {
            qWarning() << fault;
        }
        QVERIFY(faults.isEmpty());
        QVERIFY(asking.size() >= 6);
    }
};

QTEST_MAIN(CourseWalkTest)
#include "course_walk_test.moc"
