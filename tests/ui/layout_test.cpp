#include <QScreen>

#include "core/course/course.h"
#include "core/engine/editing.h"
#include "support/checks.h"
#include "support/window_driver.h"
#include "ui/style/steady_scroll_area.h"

using namespace credence;

namespace {

/// Names the visible widgets that lie over a sibling, and the one-line labels that are cut short.
QString faultsOf(const QWidget& parent) {
    QList<QWidget*> shown = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    shown.removeIf(
        [](const QWidget* widget) { return !widget->isVisible() || widget->isWindow() || widget->size().isEmpty(); });
    const auto nameOf = [](const QWidget* widget) {
        return widget->metaObject()->className() + (" " + widget->objectName());
    };
    QString faults;
    for (const QWidget* widget : shown) {
        for (const QWidget* other : shown) {
            if (other < widget && widget->geometry().intersects(other->geometry().adjusted(2, 2, -2, -2))) {
                faults += nameOf(widget) + " overlaps " + nameOf(other) + "; ";
            }
        }
        const auto* label = qobject_cast<const QLabel*>(widget);
        if (label != nullptr && !label->wordWrap() && label->width() < label->sizeHint().width()) {
            faults += label->text() + " is cut; ";
        }
        faults += faultsOf(*widget);
    }
    return faults;
}

}  // namespace

class LayoutTest : public Test {
    Q_OBJECT

private slots:
    void contentThatFitsOnlyBesideAScrollBarDoesNotOverflowTheStack() {
        struct Contrary : QWidget {
            void resizeEvent(QResizeEvent* /*event*/) override { ++resizes; }
            QSize minimumSizeHint() const override { return {10, width() < 300 ? 50 : 500}; }
            int resizes = 0;
        };
        SteadyScrollArea area;
        auto* content = new Contrary;
        area.setFrameShape(QFrame::NoFrame);
        area.setWidgetResizable(true);
        area.setWidget(content);
        area.resize(300, 200);
        area.show();
        QTest::qWait(20);
        content->resizes = 0;
        content->resize(250, 500);
        QVERIFY(content->resizes > 0 && content->resizes < 5);
    }

    void everyLabFitsASmallScreenWithItsPanes() {
        const ScratchHome home;
        const QSize screen(792, 560);  // 800×600, less the window's frame
        for (const Lab* lab : allLabs()) {
            WindowDriver ui(quick(newScene(*lab)), screen);
            ui.window.live().setPace(HUGE_VAL);
            for (const char* keys : {"Ctrl+0", "F9", "Ctrl+T", "Ctrl+K", "Ctrl+T", "F8"}) {
                ui.press(QKeySequence(keys));
                const QString place = lab->name.c_str() + QString(" after %1: ").arg(keys);
                QCOMPARE(place + faultsOf(ui.window), place);
                QVERIFY2(ui.window.size() == screen, qPrintable(place + QString::number(ui.window.width())));
            }
        }
    }

    void panelsTakeMostOfALaptop() {
        const ScratchHome home;
        QStringList faults;
        for (const QSize screen : {QSize(1366, 768), QSize(1024, 768)}) {
            WindowDriver ui(std::nullopt, screen);
            const auto measure = [&](const std::string& name) {
                ui.window.live().setPaused(true);
                QVERIFY(
                    QTest::qWaitFor([&] { return ui.window.live().report() != nullptr; }, longestWaitInMilliseconds));
                ui.window.grab();  // delivers every pending resize
                QCoreApplication::processEvents();
                EVENTUALLY_EQUAL(faultsOf(ui.window), "");
                const QSize page = ui.window.page().plots().size();
                const double share = 1.0 * page.width() * page.height() / screen.width() / screen.height();
                const PanelWidget* main = ui.panel(ui.report().panels.front().name);
                // A step may set several squares side by side, to compare them, and a picture shares its slot with a
                // verdict.
                const std::vector<Panel>& panels = ui.report().panels;
                const bool compares =
                    (ui.window.session().isOpen() && std::ranges::count(panels, true, &Panel::square) > 1) ||
                    (panels.size() > 1 && !panels[1].square && panels[1].slot() == panels[0].slot());
                // A step's paragraphs for a reader alone may take some of the room. They go while it is presented.
                const LessonStep* step = ui.window.session().step();
                if (share < (step != nullptr && !step->details.empty() ? 0.47 : 0.6) ||
                    (main != nullptr && main->panel().square && !compares && !main->panel().staysSmall &&
                     std::min(main->width(), main->height()) < 0.8 * page.height())) {
                    faults << QString("%1 at %2: %3").arg(name.c_str()).arg(screen.width()).arg(share, 0, 'f', 3);
                }
                if (qEnvironmentVariableIsSet("CREDENCE_SHOTS")) {
                    ui.window.grab().save(qEnvironmentVariable("CREDENCE_SHOTS") +
                                          QString("/%1-%2.png").arg(screen.width()).arg(name.c_str()));
                }
            };
            for (const Lab* lab : allLabs()) {
                ui.window.document().open(quick(newScene(*lab)));
                measure(lab->name);
            }
            for (const CourseEntry& entry : course()) {
                Lesson lesson = entry.load();
                for (int index = 0; index < std::ssize(lesson.steps); ++index) {
                    takeTrigger(lesson.steps[index].scene);
                    lesson.steps[index].scene = quick(lesson.steps[index].scene);
                    ui.window.session().open(lesson, index);
                    ui.window.session().reveal();
                    if (lesson.steps[index].isSlide) {
                        continue;
                    }
                    measure(fmt::format("{}-{}", entry.name, index + 1));
                }
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
    }

    void aPaneThatMadeRoomComesBack() {
        const ScratchHome home;
        WindowDriver ui(sceneOf("gp"), {952, 700});
        QCOMPARE(ui.window.width(), 952);
        QVERIFY(ui.window.controls().isVisible() && !ui.window.navigator().isVisible());
        ui.press(QKeySequence("F8"));
        QVERIFY(ui.window.lessonEditor().isVisible() && !ui.window.controls().isVisible());
        ui.press(QKeySequence("F8"));
        QVERIFY(ui.window.controls().isVisible());
        ui.window.resize(1600, 700);
        EVENTUALLY(ui.window.navigator().isVisible());
    }

    void theExportDialogIsTidyInEveryFormat() {
        const ScratchHome home;
        WindowDriver ui(sceneOf("gp"));
        ui.click("export");
        const QDialog* dialog = ui.window.findChild<QDialog*>();
        for (const char* format :
             {"PNG image", "PDF drawing", "GIF animation", "CSV of the numbers", "Python script"}) {
            ui.choose("format", format);
            QCoreApplication::processEvents();
            QCOMPARE(faultsOf(*dialog), "");
            QVERIFY(dialog->screen()->size().expandedTo(dialog->size()) == dialog->screen()->size());
            QVERIFY(dialog->minimumWidth() <= 675 && dialog->minimumHeight() <= 344);  // 1366×768 at 2×
        }
    }
};

QTEST_MAIN(LayoutTest)
#include "layout_test.moc"
