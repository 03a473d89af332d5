#include <QClipboard>
#include <QProcess>
#include <QStandardPaths>
#include <QTextBrowser>

#include "core/course/course.h"
#include "support/checks.h"
#include "support/window_driver.h"
#include "ui/lesson/step_view.h"
#include "ui/publish/production.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

using namespace credence;

class TeachingTest : public Test {
    Q_OBJECT

    static void openTour(WindowDriver& ui, int index) {
        ui.window.session().open(std::get<Lesson>(loadSaved("tests/fixtures/tour.credence")), index);
        ui.settle();
    }

    static QString words(WindowDriver& ui) { return ui.find("caption")->accessibleName(); }

    static bool isShown(WindowDriver& ui, const std::string& name, const std::string& layer) {
        const Panel& panel = ui.panel(name)->panel();
        return std::ranges::any_of(panel.marks,
                                   [&](const Mark& mark) { return mark.layer == layer && panel.shows(mark); });
    }

    static void tick(QListWidget* list, const QString& text) {
        list->setCurrentItem(list->findItems(text, Qt::MatchContains).front());
        QTest::keyClick(list, Qt::Key_Space);
    }

    std::optional<ScratchHome> home_;

private slots:
    void init() { home_.emplace(); }

    void aSearchOpensTheStepAndTheNextStartReturnsThere() {
        const int last = static_cast<int>(findLesson("bayes-rule")->outline().steps.size()) - 1;
        {
            WindowDriver ui(std::nullopt);
            ui.type("search", "DOCTRINE chances");
            QCOMPARE(ui.find<QLabel>("step_count")->text(), QString("%1 / %1").arg(last + 1));
            ui.press(Qt::Key_PageUp);
            ui.window.close();
        }
        WindowDriver ui(std::nullopt);
        QVERIFY(ui.window.session().isOpen() && ui.window.session().name() == "bayes-rule");
        QCOMPARE(ui.window.session().index(), last - 1);
    }

    void theGuideDefinesTermsAndOpensLessons() {
        WindowDriver ui(std::nullopt);
        ui.press(QKeySequence("Shift+F1"));
        for (const auto& [page, words] : {std::pair{"paths", "Week 13"},
                                          {"notation", "θ"},
                                          {"glossary", "marginal likelihood"},
                                          {"map", "Calculus"}}) {
            ui.click(QString("guide/") + page);
            QVERIFY2(ui.find<QTextBrowser>("guide/text")->toPlainText().contains(words), words);
            if (qEnvironmentVariableIsSet("CREDENCE_SHOTS")) {
                ui.find("guide")->grab().save(qEnvironmentVariable("CREDENCE_SHOTS") + "/" + page + ".png");
            }
        }
        auto* map = ui.find<QTextBrowser>("guide/text");
        for (const auto key : {Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Return}) {
            map->setFocus();
            QTest::keyClick(map, key);
        }
        QCOMPARE(ui.window.session().name(), course().at(1).name);
    }

    void aBooksContentsGiveItsPagesAndItsAnswersComeLast() {
        const auto book = bookProduction(allThemes().front(), {course()[0], course()[1]});
        for (int piece = 0; piece < book->pieceCount(); ++piece) {
            book->compute(piece);
            book->paint(piece);
        }
        writeAtomically(home_->path("book.pdf").toStdString(), book->finish());
        QProcess reader;
        reader.start("pdftotext", {"-layout", home_->path("book.pdf"), "-"});
        QVERIFY(reader.waitForFinished(longestWaitInMilliseconds));
        const QStringList pages = QString(reader.readAllStandardOutput()).split('\f');
        for (const QString& title : QStringList{"Map", "Paths", course()[0].outline().title.c_str(),
                                                course()[1].outline().title.c_str(), "Notation", "Glossary"}) {
            const int page = QRegularExpression(title + R"(\s+(\d+)\n)").match(pages.at(1)).captured(1).toInt();
            QVERIFY2(page > 2 && pages.at(page - 1).simplified().left(60).contains(title), qPrintable(title));
            QVERIFY(pages.at(page - 1).trimmed().endsWith(QString(" %1").arg(page)));
            QVERIFY(!pages.at(page - 2).simplified().right(40).contains(title));
        }
        const QString text = pages.join(' ').simplified();
        const QString question = QString("1.%1 ").arg(course()[0].outline().questions().back() + 1);
        QVERIFY(text.indexOf(question) > 0 && text.indexOf(question, text.indexOf("Answers")) > text.indexOf(question));
        QVERIFY(text.contains("Why?") && !text.contains(course()[0].outline().steps[0].notes.substr(0, 30).c_str()));
    }

    void aStepHasItsOwnControlsAndLeavesTheLabAlone() {
        WindowDriver ui(sceneOf("kl"));
        openTour(ui, 0);
        QVERIFY(ui.window.controls().control("p_sd") == nullptr);
        ui.type("q_mean", "2");
        QVERIFY2(words(ui).contains("panel: 2 for"), qPrintable(words(ui)));
        ui.click("reset_step");
        QCOMPARE(ui.scene().number("q_mean"), 1.0);
        ui.type("q_mean", "3");
        ui.click("explore");
        QVERIFY(ui.window.controls().control("p_sd") != nullptr && ui.scene().number("q_mean") == 3);
        ui.press(QKeySequence::Undo);
        QVERIFY(ui.scene() == sceneOf("kl"));
    }

    void valuesGlideBetweenSteps() {
        WindowDriver ui(std::nullopt);
        openTour(ui, 0);
        Numbers seen;
        connect(&ui.window.live(), &LiveReport::shownSceneChanged, this,
                [&] { seen.push_back(ui.window.live().shownScene().number("q_sd")); });
        ui.press(Qt::Key_PageDown);
        QVERIFY(std::ranges::is_sorted(seen) && seen.front() == 1 && seen.back() == 10);
    }

    void pointingAtATermLightsItsMark() {
        WindowDriver ui(std::nullopt);
        openTour(ui, 2);
        auto* view = ui.find<StepView>("caption");
        const QColor green = toQt(findTheme("light").line(Role::Likelihood));
        const auto count = [](QWidget* widget, const QColor& colour) {
            const QImage image = widget->grab().toImage().convertToFormat(QImage::Format_RGB32);
            return std::count(reinterpret_cast<const QRgb*>(image.constBits()),
                              reinterpret_cast<const QRgb*>(image.constBits() + image.sizeInBytes()), colour.rgb());
        };
        const QColor purple = toQt(findTheme("light").line(Role::Prior));
        const auto greenBefore = count(ui.panel("belief"), green);
        const auto purpleBefore = count(ui.panel("belief"), purple);
        QVERIFY(count(view, mixed(green, toQt(findTheme("light").ink), 0.06)) > 0);
        QVERIFY(view->accessibleDescription().contains("belief/likelihood 0.00519"));  // 0.7⁸ · 0.3²
        moveMouse(view, view->text().equation()->termArea(2).center().toPoint());
        QVERIFY(count(ui.panel("belief"), green) < greenBefore / 10 &&
                count(ui.panel("belief"), purple) > purpleBefore);
    }

    void aQuestionHidesTheAnswerAndScoresTheSketch() {
        WindowDriver ui(std::nullopt);
        openTour(ui, 3);
        QVERIFY(!isShown(ui, "prediction", "mean") && words(ui).startsWith("Predict."));
        const Scene before = ui.scene();
        const Numbers mean = resultOf(before, "mean", Numbers{-0.2, 1.45});
        ui.drag(ui.panel(), ui.pixel({-0.2, mean[0] + 0.5}), ui.pixel({1.45, mean[1] + 0.5}));
        ui.drag(ui.panel(), ui.pixel({-0.2, mean[0]}), ui.pixel({1.45, mean[1]}));
        ui.click("reveal");
        QVERIFY(ui.scene() == before && isShown(ui, "prediction", "mean") && isShown(ui, "prediction", "sketch"));
        QVERIFY(near(ui.window.session().verdict()->miss, 0.5, 0.02));
        const QString verdict = ui.find("feedback")->accessibleName();
        QVERIFY2(verdict.contains("0% of it") && verdict.contains("The mean is too high"), qPrintable(verdict));
    }

    void aClickerUncoversBlanksAndLeaves() {
        WindowDriver ui(std::nullopt);
        openTour(ui, 2);
        ui.press(Qt::Key_F5);
        QVERIFY(ui.window.isFullScreen() && !isShown(ui, "belief", "likelihood"));
        ui.press(Qt::Key_Right);
        QVERIFY(isShown(ui, "belief", "likelihood") && !isShown(ui, "belief", "posterior"));
        ui.press(Qt::Key_B);
        QCOMPARE(ui.window.grab().toImage().pixelColor(50, 50), Qt::black);
        ui.press(Qt::Key_PageDown);
        QVERIFY(!isShown(ui, "belief", "posterior"));
        ui.type("heads", "9");
        QCOMPARE(ui.scene().number("heads"), 9.0);
        ui.window.page().setFocus();
        ui.press(Qt::Key_P);
        ui.drag(ui.find("overlay"), {100, 300}, {300, 300});
        QCOMPARE(ui.window.grab().toImage().pixelColor(200, 300), toQt(findTheme("light").danger));
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_S);
        QTest::mouseMove(ui.window.windowHandle(), {400, 400});
        QVERIFY(ui.window.grab().toImage().pixelColor(2, 2).lightness() < 140);
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_Escape);
        QVERIFY(!ui.window.isFullScreen() && isShown(ui, "belief", "posterior"));
    }

    void aLabsLayersCanBeUncoveredToo() {
        WindowDriver ui(sceneOf("gp"));
        ui.press(Qt::Key_F5);
        ui.press(Qt::Key_L);
        QVERIFY(isShown(ui, "prediction", "data") && !isShown(ui, "prediction", "truth"));
        ui.press(Qt::Key_PageDown);
        QVERIFY(isShown(ui, "prediction", "truth") && !isShown(ui, "prediction", "mean"));
    }

    void aTeacherWritesALessonThatAStudentOpens() {
        WindowDriver ui(sceneOf("gp"));
        ui.press(QKeySequence("Ctrl+K"));
        QTest::keyClicks(ui.find("step_caption"), "Noise <b>{noise_sd}</b> ![a](a.png) {nois}");
        QVERIFY(ui.find<QLabel>("fault")->text().contains("'nois'"));
        QTest::keyClick(ui.find("step_caption"), Qt::Key_Backspace);
        tick(ui.find<QListWidget>("step_controls"), "Length-scale");
        ui.click("maths_tab");
        QTest::keyClicks(ui.find("step_formula"), R"(\term{prediction/total}{noise_sd}{\sigma})");
        EVENTUALLY(ui.window.draft().lesson().pictureOf(ui.window.draft().step()->formula) != nullptr);
        ui.type("noise_sd", "0.7");
        ui.click("add_step");
        ui.click("step_up");
        ui.click("save_lesson");
        ui.answerFileDialog(home_->path("mine.credence"), "Saved");

        WindowDriver student(std::nullopt);
        student.open(home_->path("mine.credence"), [&] { return student.window.session().isOpen(); });
        QCOMPARE(student.scene().number("noise_sd"), 0.7);
        student.press(Qt::Key_PageDown);
        QCOMPARE(words(student).simplified(), "Noise <b>0.3</b> {nois");
        QCOMPARE(student.find<StepView>("caption")->text().equation()->termCount(), 1);
        QVERIFY(student.window.controls().control("length_scale") != nullptr);
        QTest::keyClicks(ui.find("step_formula"), "\\nonsense");
        EVENTUALLY(ui.window.findChild<QLabel*>("fault")->text().contains("Undefined control sequence \\nonsense"));
    }

    void aFaultyCaptionAndARemovedStepAreNotLost() {
        const QString caption = R"(The prior p(\mathbf{w}) is wide.)";
        WindowDriver ui(sceneOf("gp"));
        ui.press(QKeySequence("Ctrl+K"));
        QTest::keyClicks(ui.find("step_caption"), caption);
        ui.click("add_step");
        ui.window.draft().select(0);
        QVERIFY(ui.find<QLabel>("fault")->text().contains("'w'"));
        EVENTUALLY(words(ui).contains(caption));
        ui.click("remove_step");
        ui.press(QKeySequence::Undo);
        ui.click("remove_step");
        ui.click("undo_step");
        ui.click("save_lesson");
        ui.answerFileDialog(home_->path("mine.credence"), "Saved");
        const auto saved = std::get<Lesson>(loadSaved(home_->path("mine.credence").toStdString()));
        QVERIFY(saved.steps.size() == 2 && saved.steps.front().caption == caption.toStdString());
    }

    void aLectureIsAssembledFromCopiedStepsImagesAndItsOwnSlides() {
        WindowDriver ui(sceneOf("gp"));
        ui.press(QKeySequence("Ctrl+K"));
        const QPoint field = ui.find("step_try")->mapTo(&ui.window, QPoint());
        QTest::keyClicks(ui.find("step_caption"), "{Length-sc");
        QCOMPARE(ui.find("step_try")->mapTo(&ui.window, QPoint()), field);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(ui.window.draft().step()->caption, "{length_scale}");

        ui.click("add_slide");
        QImage image(3200, 100, QImage::Format_RGB32);
        image.fill(Qt::red);
        QApplication::clipboard()->setImage(image);
        QTest::keySequence(ui.find("step_text"), QKeySequence::Paste);
        QVERIFY(ui.window.draft().step()->isImageSlide());
        const std::string stored = ui.window.draft().lesson().images.begin()->second;
        QCOMPARE(QImage::fromData(QByteArray::fromBase64(stored.c_str())).size(), QSize(1600, 50));

        ui.click("copy_steps");
        tick(ui.find<QListWidget>("source_steps"), "2. ");
        ui.click("accept");
        const std::string copied = course().front().outline().steps[1].summary();
        auto* steps = ui.find<QListWidget>("steps");
        const auto middle = [&](int row) { return steps->visualItemRect(steps->item(row)).center(); };
        ui.drag(steps->viewport(), middle(2), middle(0));
        QCOMPARE(ui.window.draft().lesson().steps.front().summary(), copied);

        const int width = steps->width();
        ui.drag(ui.find("editor_grip"), {2, 200}, {152, 200});
        QVERIFY(steps->width() > width + 100);

        ui.window.findChild<QAction*>("slides")->trigger();
        ui.answerFileDialog(home_->path("deck.pdf"), "Exported deck.pdf");
        writeAtomically(home_->path("torn.pdf").toStdString(), "%PDF-1.4 and no more");
        ui.window.findChild<QAction*>("import_pdf")->trigger();
        ui.answerFileDialog(home_->path("torn.pdf"), "Cannot");
        QVERIFY(ui.status().contains("torn.pdf") && ui.window.draft().lesson().steps.size() == 3);
        ui.window.findChild<QAction*>("import_pdf")->trigger();
        ui.answerFileDialog(home_->path("deck.pdf"), "Added");
        const Lesson& lesson = ui.window.draft().lesson();
        QVERIFY(lesson.steps.size() >= 6 && lesson.steps[1].isImageSlide());
        QCOMPARE(QImage::fromData(QByteArray::fromBase64(lesson.images.at("page-1.png").c_str())).size(),
                 QSize(1600, 900));
    }

    void aBrokenLessonLeavesTheSceneAlone() {
        WindowDriver ui(sceneOf("gp"));
        writeAtomically(home_->path("a.credence").toStdString(), "format = 1\n[[step]]\nlab = 'kl'\ncontrols = 3\n");
        ui.open(home_->path("a.credence"), [&] { return ui.status().contains("line 4: 'controls'"); });
        QVERIFY(ui.scene() == sceneOf("gp") && !ui.window.session().isOpen());
    }

    void theExportDialogMakesAFigureThatReopens() {
        WindowDriver ui(sceneOf("gp", {{"noise_sd", 0.11}}));
        ui.click("export");
        ui.choose("preset", "One column");
        ui.choose("unit", "Inches");
        EVENTUALLY(
            ui.find<QLabel>("verdict")->text().contains("2010 × 1536 pixels. Shown at its true size. The scene"));
        ui.click("accept");
        ui.answerFileDialog(home_->path("a.png"), "Exported a.png");
        QCOMPARE(QImage(home_->path("a.png")).size(), QSize(2010, 1536));
        ui.press(QKeySequence("Ctrl+1"));
        ui.open(home_->path("a.png"), [&] { return ui.scene().view.focus == "prediction"; });
        QCOMPARE(ui.scene().number("noise_sd"), 0.11);
    }

    void theExportViewMakesMultiplesAndShowsTheirCommand() {
        WindowDriver ui(sceneOf("gp", {{"noise_sd", 0.11}}));
        ui.click("export");
        QTest::keyClicks(ui.find("across"), "seen=1,3");
        QTest::keyClicks(ui.find("hide"), "prob");
        EVENTUALLY(ui.find<QLabel>("verdict")->text().contains("Did you mean 'probe'"));
        QTest::keyClicks(ui.find("hide"), "e");
        EVENTUALLY(ui.find<QPlainTextEdit>("command")->toPlainText().startsWith(
            "credence export gp --set noise_sd=0.11 --across=seen=1,3 --hide=probe"));
        ui.click("keep");
        QVERIFY(ui.panel("prediction.2") != nullptr && !isShown(ui, "prediction.2", "probe"));
    }

    void aPanelExportsAndCopies() {
        WindowDriver ui(sceneOf("gp"));
        ui.press(QKeySequence("Ctrl+Shift+C"));
        QCOMPARE(QApplication::clipboard()->image().size(), 2 * ui.window.page().plots().size());
        ui.panel("kernel")->setFocus();
        ui.press(QKeySequence("Ctrl+Shift+E"));
        ui.choose("format", "CSV of the numbers");
        ui.click("accept");
        ui.answerFileDialog(home_->path("panel.csv"), "Exported panel.csv");
        const QString csv = QString::fromStdString(readTextFile(home_->path("panel.csv").toStdString()).text);
        QVERIFY(csv.contains("\nkernel,") && !csv.contains("\nprediction,"));
    }
};

QTEST_MAIN(TeachingTest)
#include "teaching_test.moc"
