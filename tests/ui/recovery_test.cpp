#include <QDir>
#include <QFileDialog>
#include <QMessageBox>

#include "core/engine/editing.h"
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
        EVENTUALLY(ui.window.findChild<QMessageBox*>() != nullptr);
        QTest::mouseClick(ui.window.findChild<QMessageBox*>()->button(button), Qt::LeftButton);
        EVENTUALLY(ui.window.findChild<QMessageBox*>() == nullptr);
    }

    static std::string textOf(const QString& path) { return readTextFile(path.toStdString()).text; }

    /// As if the user had agreed to the file dialog's own question about replacing it.
    static void chooseExisting(WindowDriver& ui, const QString& path, const QString& done) {
        ui.window.findChildren<QFileDialog*>().back()->setOption(QFileDialog::DontConfirmOverwrite);
        ui.answerFileDialog(path, done);
    }

    std::optional<ScratchHome> home_;

private slots:
    void init() { home_.emplace(); }

    void workSurvivesAnEndWithoutClosing() {
        {
            WindowDriver ui(sceneOf("kl"));
            ui.type("q_mean", "2.5");
            ui.press(QKeySequence("Ctrl+K"));
            EVENTUALLY_EQUAL(autosaves().size(), 2);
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
            EVENTUALLY_EQUAL(autosaves().size(), 2);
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
        QVERIFY(ui.status().contains("Open recent"));
        const double kept = loadScene(SceneFiles::recent().at(0).toStdString()).number("q_mean");
        QCOMPARE((std::set{kept, ui.scene().number("q_mean")}), (std::set{1.5, 2.5}));
    }

    void aHeavySceneComesBackAfterTheWindow() {
        const Scene heavy = sceneOf("linear", {{"points", 40'000.0}});
        rememberScene(heavy, stateFolder());
        QSettings().setValue("lab", "linear");
        MainWindow window;
        QVERIFY(window.document().scene() == sceneOf("linear"));
        EVENTUALLY(window.document().scene() == heavy);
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

    void aStartWithASceneKeepsTheLabsEarlierWork() {
        const Scene earlier = sceneOf("gp", {{"noise_sd", 0.7}});
        rememberScene(earlier, stateFolder());
        WindowDriver(sceneOf("gp")).window.close();
        QVERIFY(lastScene(findLab("gp")) == earlier);
        WindowDriver(sceneWithTable("gp", "x,y\n1,2\n2,3\n3,5\n")).window.close();
        WindowDriver ui(std::nullopt);
        QVERIFY(ui.status().contains("Open recent") && ui.scene().data->size() == 3);
        QVERIFY(loadScene(SceneFiles::recent().at(0).toStdString()) == earlier);
    }

    void noFileIsReplacedUnderANameThatWasNotShown() {
        WindowDriver ui(sceneOf("glm", {{"inference", "laplace"}}));
        for (const auto& [command, typed, other] : {std::tuple{"save_as", "Lecture 1.2", "Lecture 1.2.credence"},
                                                    {"output_glm_stan", "model.stan", "model.data.json"}}) {
            writeAtomically(home_->path(other).toStdString(), "mine");
            for (const auto button : {QMessageBox::No, QMessageBox::Yes}) {
                QCOMPARE(textOf(home_->path(other)), "mine");
                ui.window.findChild<QAction*>(command)->trigger();
                ui.answerFileDialog(home_->path(typed), "");
                answer(ui, button);
            }
            EVENTUALLY(textOf(home_->path(other)) != "mine");
        }
    }

    void saveInTheEditorSavesTheLessonAndNothingElseReplacesIt() {
        const QString path = home_->path("mine.credence");
        QVERIFY(QFile::copy("tests/fixtures/format-2/lesson.credence", path));
        WindowDriver ui(sceneOf("gp"));
        ui.open(path, [&] { return ui.window.session().isOpen(); });
        ui.press(Qt::Key_F8);
        ui.click("add_slide");
        ui.press(QKeySequence::Save);
        QCOMPARE(std::get<Lesson>(loadSaved(path.toStdString())).steps.size(), 7U);

        const std::string saved = textOf(path);
        WindowDriver other(sceneOf("gp"));
        other.press(QKeySequence::Save);
        chooseExisting(other, path, "one scene would replace it");
        other.window.session().open(std::get<Lesson>(loadSaved(path.toStdString())), 0);
        other.window.findChild<QAction*>("homework")->trigger();
        chooseExisting(other, path, "a sheet without its answers would replace it");
        QCOMPARE(textOf(path), saved);
    }

    void savingAsksBeforeItDropsComments() {
        const QString path = home_->path("by-hand.credence");
        const std::string byHand = "format = 4\nlab = 'kl'  # for week 3\n";
        writeAtomically(path.toStdString(), byHand);
        WindowDriver ui(sceneOf("gp"));
        ui.open(path, [&] { return ui.scene().lab == "kl"; });
        ui.type("q_mean", "2.5");
        ui.window.findChild<QAction*>("save")->trigger();
        answer(ui, QMessageBox::No);
        QCOMPARE(textOf(path), byHand);
        QVERIFY(!hasComments("a = \"\\\"#\"\nb = '''\n# It's a heading\n'''\nc = ''\nd = '#'"));
    }

    void aSecondWindowAsksBeforeItSavesOverNewerWork() {
        const QString path = home_->path("a.credence");
        saveScene(sceneOf("kl"), path.toStdString());
        WindowDriver first(sceneOf("gp"));
        WindowDriver second(sceneOf("gp"));
        for (const auto& [ui, value] : {std::pair{&first, "2.5"}, {&second, "1.5"}}) {
            ui->open(path, [driver = ui] { return driver->scene().lab == "kl"; });
            ui->type("q_mean", value);
        }
        first.press(QKeySequence::Save);
        second.window.findChild<QAction*>("save")->trigger();
        answer(second, QMessageBox::No);
        QCOMPARE(loadScene(path.toStdString()).number("q_mean"), 2.5);
        second.window.findChild<QAction*>("save")->trigger();
        answer(second, QMessageBox::Yes);
        EVENTUALLY_EQUAL(loadScene(path.toStdString()).number("q_mean"), 1.5);
    }

    void newRowsArePredictedFromEveryRowWhereverTheTimelineStands() {
        WindowDriver ui(edited(sceneOf("gp"), SetParameters{{{"seen", 0.0}}}));
        writeAtomically(home_->path("new.csv").toStdString(), "x\n0.25\n");
        ui.window.findChild<QAction*>("predict")->trigger();
        ui.answerFileDialog(home_->path("new.csv"), "");
        ui.answerFileDialog(home_->path("answers.csv"), "use all 20 rows");
        const double saved = *parseNumber(splitList(splitList(textOf(home_->path("answers.csv")), '\n').at(1)).at(1));
        QVERIFY(near(saved, resultOf(sceneOf("gp"), "mean", Numbers{0.25})[0], 1e-9));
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
        EVENTUALLY(!ui.window.isVisible());
        QCOMPARE(loadScene(path.toStdString()).number("q_mean"), 2.5);
    }
};

QTEST_MAIN(RecoveryTest)
#include "recovery_test.moc"
