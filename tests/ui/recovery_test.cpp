#include <QDir>
#include <QMessageBox>

#include "support/checks.h"
#include "support/window_driver.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

using namespace credence;

class RecoveryTest : public Test {
    Q_OBJECT

    static QFileInfoList autosaves() {
        QFileInfoList files;
        for (const QFileInfo& folder : QDir(stateFolder()).entryInfoList({"running-*"}, QDir::Dirs)) {
            files += QDir(folder.filePath()).entryInfoList({"*.credence"});
        }
        return files;
    }

    static void answer(WindowDriver& ui, QMessageBox::StandardButton button) {
        QTRY_VERIFY(ui.window.findChild<QMessageBox*>() != nullptr);
        QTest::mouseClick(ui.window.findChild<QMessageBox*>()->button(button), Qt::LeftButton);
        QTRY_VERIFY(ui.window.findChild<QMessageBox*>() == nullptr);
    }

    std::optional<ScratchHome> home_;

private slots:
    void init() { home_.emplace(); }

    void workSurvivesAnEndWithoutClosing() {
        {
            WindowDriver ui(sceneOf("kl"));
            ui.type("q_mean", "2.5");
            ui.press(QKeySequence("Ctrl+K"));
            QTRY_COMPARE_WITH_TIMEOUT(autosaves().size(), 2, 60'000);
        }
        WindowDriver ui(std::nullopt);
        QCOMPARE(ui.scene().number("q_mean"), 2.5);
        QVERIFY(ui.status().contains("recovered") && ui.window.draft().isUnsaved());
    }

    void twoCopiesKeepEachOthersWork() {
        {
            WindowDriver first(sceneOf("kl"));
            first.type("q_mean", "2.5");
            first.press(QKeySequence("Ctrl+K"));
            QTRY_COMPARE_WITH_TIMEOUT(autosaves().size(), 2, 60'000);
            WindowDriver second(sceneOf("gp"));
            QCOMPARE(autosaves().size(), 2);
            second.type("noise_sd", "0.7");
            second.window.document().switchLab(findLab("kl"));
            first.window.close();
            second.window.close();
        }
        QCOMPARE(lastScene(findLab("kl")).number("q_mean"), 2.5);
        QCOMPARE(lastScene(findLab("gp")).number("noise_sd"), 0.7);
        QVERIFY(WindowDriver(std::nullopt).window.draft().isUnsaved());
    }

    void twoCopiesThatChangeOneLabKeepBoth() {
        {
            WindowDriver first(sceneOf("kl"));
            WindowDriver second(sceneOf("kl"));
            first.type("q_mean", "2.5");
            second.type("q_mean", "1.5");
            first.window.close();
            second.window.close();
        }
        WindowDriver ui(std::nullopt);
        QVERIFY(ui.status().contains("Open Recent"));
        const double kept = loadScene(SceneFiles::recent().at(0).toStdString()).number("q_mean");
        QCOMPARE((std::set{kept, ui.scene().number("q_mean")}), (std::set{1.5, 2.5}));
    }

    void aHeavySceneComesBackAfterTheWindow() {
        const Scene heavy = sceneOf("linear", {{"points", 40'000.0}});
        rememberScene(heavy, stateFolder());
        QSettings().setValue("lab", "linear");
        MainWindow window;
        QVERIFY(window.document().scene() == sceneOf("linear"));
        QTRY_VERIFY_WITH_TIMEOUT(window.document().scene() == heavy, 60'000);
        window.close();
        QVERIFY(loadScene(statePath("linear").toStdString()) == heavy);
    }

    void damagedStateNeverStopsTheStart() {
        rememberScene(sceneOf("gp", {{"noise_sd", 0.7}}), stateFolder());
        QDir(stateFolder()).mkdir("running-1");
        for (const char* name : {"running-1/gp", "kl", "unsaved-lesson-1"}) {
            writeAtomically(stateFolder().toStdString() + "/" + name + ".credence", "format = 1\nlab = [\xff");
        }
        for (const char* key : {"lab", "theme", "geometry", "lesson", "recent"}) {
            QSettings().setValue(key, "\x01 nonsense");
        }
        WindowDriver ui(std::nullopt);
        QCOMPARE(ui.scene().number("noise_sd"), 0.7);
        ui.window.document().switchLab(findLab("kl"));
        QVERIFY(ui.scene() == sceneOf("kl"));
    }

    void changesToAFileAreNotDroppedUnasked() {
        const QString path = home_->path("a.credence");
        saveScene(sceneOf("kl"), path.toStdString());
        WindowDriver ui(sceneOf("gp"));
        ui.open(path, [&] { return ui.scene().lab == "kl"; });
        QCOMPARE(SceneFiles::recent(), QStringList{path});
        ui.type("q_mean", "2.5");
        QVERIFY(ui.window.windowTitle().startsWith("a.credence*"));
        ui.window.files().open(path);
        answer(ui, QMessageBox::Cancel);
        QVERIFY(!ui.window.close());
        answer(ui, QMessageBox::Save);
        QTRY_VERIFY(!ui.window.isVisible());
        QCOMPARE(loadScene(path.toStdString()).number("q_mean"), 2.5);
    }
};

QTEST_MAIN(RecoveryTest)
#include "recovery_test.moc"
