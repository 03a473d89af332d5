#include <QScreen>

#include "core/engine/editing.h"
#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

namespace {

/// Names the visible widgets that lie over a sibling, and the one-line labels that are cut short.
QString faultsOf(const QWidget& parent) {
    QList<QWidget*> shown = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    shown.removeIf([](const QWidget* widget) { return !widget->isVisible() || widget->isWindow(); });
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

    void aPaneThatMadeRoomComesBack() {
        const ScratchHome home;
        WindowDriver ui(sceneOf("gp"), {952, 700});
        QCOMPARE(ui.window.width(), 952);
        QVERIFY(ui.window.controls().isVisible() && !ui.window.navigator().isVisible());
        ui.press(QKeySequence("F8"));
        QVERIFY(ui.window.lessonEditor().isVisible() && !ui.window.controls().isVisible());
        ui.press(QKeySequence("F8"));
        QVERIFY(ui.window.controls().isVisible());
        ui.window.resize(1400, 700);
        QTRY_VERIFY(ui.window.navigator().isVisible());
    }

    void theExportDialogIsTidyInEveryFormat() {
        const ScratchHome home;
        WindowDriver ui(sceneOf("gp"));
        ui.click("export");
        const QDialog* dialog = ui.window.findChild<QDialog*>();
        for (const char* format :
             {"PNG picture", "PDF drawing", "GIF animation", "CSV of the numbers", "Python script"}) {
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
