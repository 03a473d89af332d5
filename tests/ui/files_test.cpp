#include "ui/system/files.h"

#include <QBuffer>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QMimeData>
#include <QTableView>

#include "core/engine/editing.h"
#include "core/engine/figure_options.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

class FilesTest : public Test {
    Q_OBJECT

    void drop(WindowDriver& ui, const QString& name, const std::string& content) const {
        writeAtomically(home_->path(name).toStdString(), content);
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(home_->path(name))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent event({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&ui.window, &enter);
        QApplication::sendEvent(&ui.window, &event);
        EVENTUALLY(!ui.status().startsWith("Reading"));
    }

    std::optional<ScratchHome> home_;

private slots:
    void init() { home_.emplace(); }

    void aSceneIsSavedAndReopened() {
        WindowDriver ui(sceneOf("linear"));
        ui.click(ui.panel(), ui.pixel({1.3, 2}));
        ui.click("pin");
        ui.type("noise_sd", "0.1");
        const Scene saved = ui.scene();
        const QImage picture = ui.panel("weights")->grab().toImage();
        ui.press(QKeySequence::Save);
        ui.answerFileDialog(home_->path("lecture"), "Saved lecture.credence");

        WindowDriver other(sceneOf("coin"));
        other.press(QKeySequence::Open);
        other.answerFileDialog(home_->path("lecture.credence"), "Click to add");
        QVERIFY(other.scene() == withPanelsStated(saved));
        QCOMPARE(other.panel("weights")->grab().toImage(), picture);
    }

    void aDroppedTableIsPreviewedAndFitted() {
        WindowDriver ui(sceneOf("coin"));
        drop(ui, "t.csv", "time;mass;speed;faulty\n100;7,5;1;1\n200;9,5;2;oops\n300;NA;3;3\n400;8;4;4\n");
        QVERIFY(ui.find<QLabel>("verdict")->text().contains("line 3: 'oops'") && !ui.find("accept")->isEnabled());
        ui.choose("target", "mass");
        ui.click("accept");
        const Panel& panel = panelOf(ui.report(), "prediction");
        QVERIFY(panel.x.label == "time" && panel.y.label == "mass" && ui.status().contains("Skipped 1 row"));
        QCOMPARE(ui.scene().data->y(), (Numbers{7.5, 9.5, 8}));
        QVERIFY(ui.scene().number("length_scale") > 10);
    }

    void errorBarsAreChosenInThePreviewAndNewRowsArePredicted() {
        WindowDriver ui(sceneOf("gp"));
        drop(ui, "t.csv", "x,doubt,y\n0,0.1,1\n1,0.5,3\n2,0.2,2\n");
        ui.choose("errors", "doubt");
        ui.click("accept");
        QCOMPARE(ui.scene().data->errors.values, (Numbers{0.1, 0.5, 0.2}));
        QCOMPARE(shapeOf<Curve>(ui.report(), "prediction", "errors").y.at(4), 3.5);

        writeAtomically(home_->path("new.csv").toStdString(), "name,x\nfirst,1.5\n");
        ui.window.findChild<QAction*>("predict")->trigger();
        ui.answerFileDialog(home_->path("new.csv"), "");
        ui.answerFileDialog(home_->path("answers.csv"), "Saved answers.csv");
        const std::string answers = readTextFile(home_->path("answers.csv").toStdString()).text;
        QVERIFY(answers.find(fmt::format("\nfirst,1.5,{},", resultOf(ui.scene(), "mean", Numbers{1.5})[0])) !=
                std::string::npos);
    }

    void thePreviewOverrulesTheReader() {
        WindowDriver ui(sceneOf("gp"));
        drop(ui, "t.csv", "2000;2010\n1;1.040\n2;-999\n3;2.500\n4;5;6\n");
        const auto verdict = [&] { return ui.find<QLabel>("verdict")->text(); };
        QVERIFY(verdict().contains("line 5") && !ui.find("accept")->isEnabled());
        for (const auto& [field, text] : {std::pair{"lines", ":4"}, {"header", "1"}, {"missing", "-999"}}) {
            QTest::keyClicks(ui.find(field), text);
        }
        ui.choose("decimal", "Comma");
        EVENTUALLY(verdict().startsWith("2 rows"));
        ui.click("accept");
        QVERIFY(ui.scene().data->y() == (Numbers{1040, 2500}) && ui.scene().data->target.name == "2010");

        ui.click("export");
        ui.choose("format", "CSV of the numbers");
        ui.click("accept");
        QVERIFY(QFile::link(home_->path("t.csv"), home_->path("link.csv")));
        ui.window.findChild<QFileDialog*>()->setOption(QFileDialog::DontConfirmOverwrite);
        ui.answerFileDialog(home_->path("link.csv"), "would overwrite the input");
    }

    void thePreviewTakesAnEncodingALetterCaseAndTextColumns() {
        WindowDriver ui(sceneOf("glm"));
        drop(ui, "t.csv",
             "town,gene,lot,y\nM\xfcnster,AA,1,2\nM\xf6nster,Aa,2,3\nM\xfcnster,Aa,1,5\nM\xf6nster,AA,2,4\n");
        const auto verdict = [&] { return ui.find<QLabel>("verdict")->text(); };
        QVERIFY(verdict().contains("“Encoding”") && verdict().contains("“Letter case”"));
        QTest::keyClicks(ui.find("encoding"), "windows-1252");
        QTest::keyClicks(ui.window.findChild<QLineEdit*>("text"), "lot");
        ui.choose("case", "Keep: a ≠ A");
        EVENTUALLY_EQUAL(verdict().trimmed(), "4 rows, separated by commas.");
        ui.click("accept");
        QCOMPARE(transformed(ui.scene().data->inputs, [](const Column& input) { return joined(input.labels, " "); }),
                 splitList("Mönster Münster,AA Aa,1 2"));
    }

    void theColumnsThatACurveLeftOutCanBeUsedLater() {
        WindowDriver ui(sceneOf("linear"));
        drop(ui, "t.csv", "a,b,c,y\n4,2,3,1\n2,5,1,2\n7,1,8,3\n");
        ui.click("accept");
        QVERIFY(ui.status().contains("'b' and 'c' are left out"));
        ui.window.findChild<QAction*>("columns")->trigger();
        EVENTUALLY(ui.window.findChild<QWidget*>("use_all") != nullptr &&
                   ui.window.findChild<QWidget*>("use_all")->isVisible());
        ui.click("use_all");
        ui.click("accept");
        QVERIFY(ui.scene().lab == "gp" && namesOf(ui.scene().data->inputs) == splitList("a,b,c"));
    }

    void theExportDialogReadsEitherMarkInAnyLocale() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        WindowDriver ui(sceneOf("gp"));
        ui.click("export");
        for (const char* typed : {"8.5", "8,5"}) {
            auto* width = ui.find<QDoubleSpinBox>("width");
            width->selectAll();
            QTest::keyClicks(width, typed);
            QCOMPARE(width->value(), 8.5);
        }
    }

    void aLayerHiddenInAnotherPanelDoesNotStopAnExport() {
        Scene scene = sceneOf("gp");
        scene = edited(scene, SetView{withFigureTexts(scene, {{"hide", "draws"}})});
        scene.view.focus = "covariance";
        WindowDriver ui(scene);
        ui.click("export");
        QTest::keyClicks(ui.find("title"), "Prior");
        const QLabel* verdict = ui.find<QLabel>("verdict");
        QCoreApplication::processEvents();
        EVENTUALLY(!verdict->text().startsWith("Computing"));
        QVERIFY2(ui.find("accept")->isEnabled(), qPrintable(verdict->text()));
    }

    void aBadFileLeavesTheSceneAlone() {
        WindowDriver ui(sceneOf("gp"));
        for (const auto& [name, content] : {std::pair{"new.credence", "format = 9"},
                                            {"torn.png", "no picture"},
                                            {"huge.png", "P5 30000 30000 255 "}}) {
            drop(ui, name, content);
            QVERIFY2(ui.status().contains(name), qPrintable(ui.status()));
            QVERIFY(ui.scene() == sceneOf("gp") && QApplication::activeModalWidget() == nullptr);
        }
    }

    void aDroppedPictureIsSegmentedFromScribbles() {
        QImage image(300, 200, QImage::Format_RGB32);
        image.fill(Qt::darkGreen);
        QPainter(&image).fillRect(150, 0, 150, 200, Qt::yellow);
        QBuffer png;
        image.save(&png, "PNG");
        WindowDriver ui(sceneOf("coin"));
        drop(ui, "halves.png", png.data().toStdString());
        ui.settle();
        QVERIFY(ui.status().contains("Scribble"));
        ui.window.document().apply(SetParameters{{{"steps", 200.0}}});
        ui.drag(ui.panel("picture"), ui.pixel({20, 10}, "picture"), ui.pixel({30, 70}, "picture"));
        ui.window.document().apply(SetParameters{{{"brush", "2"}}});
        ui.drag(ui.panel("picture"), ui.pixel({100, 10}, "picture"), ui.pixel({110, 70}, "picture"));
        const Numbers mask = resultOf(ui.scene(), "mask");
        QVERIFY(mask.at(40 * 128 + 45) == 1 && mask.at(40 * 128 + 85) == 2);
        QVERIFY(completed(sceneFromText(sceneToText(ui.scene()))) == ui.scene());
    }

    void theDataTableWorksByKeyboardAlone() {
        WindowDriver ui(sceneOf("gp", {{"points", 0.0}}));
        ui.press(QKeySequence("Ctrl+T"));
        const auto typeInCell = [&](const QString& text) {
            for (const QChar letter : text) {
                QTest::keyClick(ui.window.windowHandle(), letter.toLatin1());
            }
            ui.press(Qt::Key_Return);
        };
        typeInCell("0.5");
        ui.press(Qt::Key_Right);
        typeInCell("2");
        QVERIFY(ui.scene().data->x() == Numbers{0.5} && ui.scene().data->y() == Numbers{2});
        typeInCell("two");
        QVERIFY(ui.status().contains("'two'") && ui.scene().data->y() == Numbers{2});

        QApplication::clipboard()->setText("x\ty\n0,25\t1,5\n1\t3\n");
        ui.press(QKeySequence::Paste);
        ui.press(Qt::Key_Down);
        ui.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "0.25\t1.5\n");
        ui.press(Qt::Key_Delete);
        QCOMPARE(ui.scene().data->y(), (Numbers{2, 3}));
    }

    void theNextStartRestoresTheLastState() {
        Scene left;
        {
            WindowDriver ui(std::nullopt);
            QVERIFY(ui.scene() == newScene(defaultLab()));
            ui.press(QKeySequence("Ctrl+2"));
            ui.type("prior_sd", "3");
            ui.window.setTheme(findTheme("dark"));
            left = ui.scene();
            ui.window.close();
        }
        WindowDriver ui(std::nullopt);
        QVERIFY(ui.scene() == left);
        QCOMPARE(ui.panel("belief")->grab().toImage().pixelColor(2, 2), toQt(findTheme("dark").paper));
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
