#include <QClipboard>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QStandardPaths>
#include <QTableWidget>
#include <QToolTip>

#include "core/course/course.h"
#include "support/checks.h"
#include "support/window_driver.h"
#include "ui/lesson/marks_dialog.h"
#include "ui/lesson/step_view.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

using namespace credence;

class QuestionsTest : public Test {
    Q_OBJECT

    static Lesson sheet() { return std::get<Lesson>(loadSaved("tests/fixtures/format-2/lesson.credence")); }

    static void open(WindowDriver& ui, const Lesson& lesson, std::optional<int> index) {
        ui.window.session().open(lesson, index);
        ui.settle();
    }

    static QString words(WindowDriver& ui, const char* name = "caption") {
        return ui.window.findChild<QWidget*>(name)->accessibleName();
    }

    static void takeShot(QWidget& widget, const char* name) {
        if (qEnvironmentVariableIsSet("CREDENCE_SHOTS")) {
            widget.grab().save(qEnvironmentVariable("CREDENCE_SHOTS") + "/" + name + ".png");
        }
    }

    std::optional<ScratchHome> home_;

private slots:
    void init() { home_.emplace(); }

    void aSlideShowsItsTextAndExplainsATerm() {
        WindowDriver ui(std::nullopt);
        open(ui, sheet(), 0);
        QVERIFY(words(ui).contains("$5 and $10, and μ is") && words(ui).contains("<b>Plain</b>") &&
                !ui.window.page().plots().isVisible());
        auto* view = ui.find<StepView>("caption");
        moveMouse(view, view->text().caption().areaOf(0).center().toPoint());
        QVERIFY(QToolTip::text().contains("before the data"));
        ui.press(QKeySequence("Shift+F5"));
        QVERIFY(words(ui, "notes") == "SECRET note" && words(ui, "next_step").contains("data's mean"));
        takeShot(*ui.find("notes")->window(), "notes");
    }

    void nextStaysUnderThePointer() {
        WindowDriver ui(std::nullopt);
        open(ui, findLesson("bayes-rule")->load(), 0);
        QWidget* page = &ui.window.page();
        const QPoint place = ui.find("forward")->mapTo(page, ui.find("forward")->rect().center());
        while (ui.window.session().index() < 5) {
            QCOMPARE(page->childAt(place), ui.find("forward"));
            ui.click("forward");
            ui.settle();
        }
    }

    void aNumberIsHiddenCheckedAndDerived() {
        WindowDriver ui(std::nullopt);
        open(ui, sheet(), 1);
        QVERIFY(words(ui).startsWith("The posterior mean is ?.") && ui.panel("belief")->panel().marks.size() == 1);
        ui.click("hint");
        ui.type("answer_number", "100");
        QVERIFY(words(ui, "feedback").contains("Three parts") && words(ui, "feedback").contains("too high"));
        const double mean = resultOf(ui.scene(), "posterior_mean").front();
        ui.type("answer_number", QString::number(mean + 0.005).replace('.', ','));
        QCOMPARE(words(ui, "feedback"), QString("Right. %1. SECRET sum").arg(mean, 0, 'f', 3));
        ui.click("why");
        QVERIFY(words(ui, "why_1") == "SECRET reason" && ui.window.findChild<QWidget*>("why_2") == nullptr);
        ui.press(Qt::Key_PageDown);
        QCOMPARE(words(ui, "why_2"), "And so on.");
    }

    void aWrongChoiceGetsItsReplyAndATaskIsChecked() {
        WindowDriver ui(std::nullopt);
        open(ui, sheet(), 2);
        QTest::keyClick(ui.find("choice_1"), Qt::Key_Space);
        ui.click("check");
        QCOMPARE(words(ui, "feedback"), "Not yet. SECRET reply");
        ui.press(Qt::Key_PageDown);
        ui.click("check");
        QVERIFY(ui.window.session().isAsking());
        ui.type("noise_sd", "1.2");
        ui.click("check");
        QVERIFY(words(ui, "feedback").startsWith("Right."));
    }

    void aShuffledChoiceAnswersWithItsStoredNumberAndCodeIsCopied() {
        WindowDriver ui(std::nullopt);
        const Lesson lesson = checkedLesson(
            "format = 4\n[[step]]\ncode = \"x_1 = 2 * 3\\nprint('<b>')\"\n[step.ask]\nid = 'a'\nkind = "
            "'choice'\nprompt = 'Which?'\n"
            "choices = ['a', 'b', 'c', 'd', 'e', 'f']\nanswer = 2");
        open(ui, lesson, 0);
        std::vector<int> fromTheTop{1, 2, 3, 4, 5, 6};
        const auto button = [&](int number) { return ui.find(fmt::format("choice_{}", number).c_str()); };
        EVENTUALLY(button(1)->y() != button(2)->y());
        std::ranges::sort(fromTheTop, {}, [&](int number) { return button(number)->y(); });
        QVERIFY(fromTheTop == lesson.shownChoices(lesson.steps[0].ask) && !std::ranges::is_sorted(fromTheTop));
        QTest::keyClick(button(2), Qt::Key_Space);
        ui.click("check");
        QVERIFY(words(ui, "feedback").startsWith("Right."));
        ui.click("copy_code");
        QCOMPARE(QGuiApplication::clipboard()->text(), "x_1 = 2 * 3\nprint('<b>')\n");
    }

    void aFitsWarningWaitsForTheAnswerAndASliderHasItsLabel() {
        WindowDriver ui(std::nullopt);
        open(ui,
             checkedLesson("format = 4\n[[step]]\nlab = 'mcmc'\npace = inf\nparameters = { sampler = 'rejection', "
                           "dimensions = 90 }\n"
                           "question = 'How many are accepted?'\ncontrols = ['dimensions']"),
             0);
        Application& app = ui.window.application();
        QVERIFY(app.status().tone == StatusView::Tone::Hint);
        ui.click("reveal");
        ui.settle();
        QVERIFY(app.status().text.starts_with("No proposal was accepted"));
        EVENTUALLY(ui.find("dimensions")->findChild<QLabel*>("label")->height() > 10);
    }

    void aCaptionGivesWayAndComesBack() {
        WindowDriver ui(std::nullopt);
        open(ui,
             checkedLesson("format = 2\n[[step]]\nlab = 'gp'\ncontrols = ['noise_sd']\ncaption = 'First.'\nafter = "
                           "\"Then.\\n\\nAnd more.\""),
             0);
        EVENTUALLY(ui.window.page().plots().height() > 650);
        const QRect plots = ui.window.page().plots().geometry();
        ui.type("noise_sd", "1");
        QVERIFY(words(ui).startsWith("Then."));
        QCOMPARE(ui.window.page().plots().geometry(), plots);
        ui.click("reset_step");
        QCOMPARE(words(ui), "First.");
    }

    void progressIsKeptAndReset() {
        QSettings().setValue("course/elbo", 2);  // as the place alone was once kept
        WindowDriver ui(std::nullopt);
        LessonSession& session = ui.window.session();
        session.openBuiltIn("elbo");
        ui.press(Qt::Key_PageDown);
        QVERIFY(session.index() == 3 && session.progressIn("elbo", 4) == "2/4");
        session.resetProgress();
        QCOMPARE(session.progressIn("elbo", 4), "");
    }

    void homeworkIsKeptHandedInAndScored() {
        {
            WindowDriver ui(std::nullopt);
            open(ui, asHomework(sheet()), 3);
            ui.type("student", "Ada");
            ui.type("noise_sd", "1.5");
            ui.press(Qt::Key_PageDown);
            ui.click("sketch_band");
            QTest::keyClick(ui.panel(), Qt::Key_Left);
            for (int press = 0; press < 9 * 8; ++press) {
                QTest::keyClick(ui.panel(), press % 8 == 7 ? Qt::Key_Right : Qt::Key_Up);
            }
            takeShot(ui.window, "homework");
            ui.press(Qt::Key_PageDown);
            QTest::keyClicks(ui.find("answer_text"), "<img src=x>");
        }
        WindowDriver ui(std::nullopt);
        open(ui, asHomework(sheet()), std::nullopt);
        QVERIFY(ui.find<QLineEdit>("student")->text().isEmpty() && ui.window.session().work().answers.empty());
        ui.type("student", "Ada");
        QCOMPARE(ui.find<QPlainTextEdit>("answer_text")->toPlainText(), "<img src=x>");
        ui.press(Qt::Key_PageUp);
        QCOMPARE(ui.panel()->panel().marks.back().layer, "sketch");
        ui.click("hand_in");
        ui.answerFileDialog(home_->path("ada.json"), "Saved");

        MarksDialog marks(sheet(), home_->path(""), nullptr);
        std::string csv;
        connect(&marks, &MarksDialog::saveRequested, this, [&](const std::string& text) { csv = text; });
        marks.show();
        EVENTUALLY_EQUAL(marks.findChild<QListWidget*>("parts")->count(), 6);
        marks.findChild<QListWidget*>("parts")->setCurrentRow(5);
        auto* score = marks.findChild<QLineEdit*>("score_1");
        QTest::keyClicks(score, "0,5");
        QTest::keyClick(score, Qt::Key_Return);
        QVERIFY(marks.isVisible() && csv.empty());
        // The first key of the refused score is an allowed score by itself. Neither replaces the finished one.
        QTest::keyClick(score, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(score, "15");
        QCOMPARE(score->text(), "15");
        takeShot(marks, "marks");
        QTest::mouseClick(marks.findChild<QWidget*>("save_marks"), Qt::LeftButton);
        QVERIFY2(csv.starts_with("student,mean,band,noise,prior,why,why_score,total,student_id,handed_in_at,marking_"
                                 "notes\nAda,0,0,1,1,<img src=x>,0.5,2.5,,20"),
                 csv.c_str());
    }

    void aNewStudentBeginsAtTheFirstStepUnlessAStepWasChosen() {
        const auto stepOf = [](const char* student, std::optional<int> chosen) {
            WindowDriver ui(std::nullopt);
            open(ui, asHomework(sheet()), chosen);
            ui.type("student", student);
            return ui.window.session().index();
        };
        QCOMPARE(stepOf("Ada", 3), 3);
        QCOMPARE(stepOf("Bo", std::nullopt), 0);
    }

    void aNewNameIsACorrectionOrAnotherStudent() {
        WindowDriver ui(std::nullopt);
        open(ui, asHomework(sheet()), 1);
        ui.type("student", "Adda");
        ui.type("answer_number", "1/4");
        QCOMPARE(ui.find<QLabel>("sketch_hint")->text(), "Read as 0.25. Your answer is on the sheet.");
        const Numbers numbers = ui.scene().data->y();
        ui.type("student", "Ada");
        takeShot(ui.window, "name");
        ui.click("same_student");
        QVERIFY(ui.scene().data->y() == numbers && ui.find<QLineEdit>("answer_number")->text() == "1/4");
        ui.type("student", "Bo");
        ui.click("another_student");
        QVERIFY(ui.scene().data->y() != numbers && ui.find<QLineEdit>("answer_number")->text().isEmpty());
        ui.type("student", "Ada");
        QVERIFY(ui.scene().data->y() == numbers && ui.find<QLineEdit>("answer_number")->text() == "1/4");
    }

    void answersAreRememberedUntilTheStepIsReset() {
        WindowDriver ui(std::nullopt);
        open(ui, sheet(), 2);
        QTest::keyClick(ui.find("choice_2"), Qt::Key_Space);
        ui.click("check");
        open(ui, sheet(), 5);
        QTest::keyClicks(ui.find("answer_text"), "It is *not* <b>$x$</b> & {so}.");
        ui.click("reveal");
        QCOMPARE(words(ui, "feedback").simplified(), "You wrote: It is *not* <b>$x$</b> & {so}.");
        open(ui, sheet(), 2);
        QVERIFY(!ui.window.session().isAsking() && words(ui, "feedback").startsWith("Right."));
        ui.click("reset_step");
        QVERIFY(ui.window.session().isAsking() && ui.window.session().answer().is_null());
    }

    void lockedPointsCannotBeEditedInTheTable() {
        Lesson lesson = sheet();
        lesson.steps[3].ask.keepsData = true;
        WindowDriver ui(std::nullopt);
        open(ui, lesson, 3);
        ui.press(QKeySequence("Ctrl+T"));
        ui.press(QKeySequence::SelectAll);
        ui.press(Qt::Key_Delete);
        QVERIFY(ui.status().contains("cannot be edited") && *ui.scene().data == *lesson.steps[3].scene.data);
    }

    void theClickerWorksAfterASliderAndUndoAfterAField() {
        WindowDriver ui(std::nullopt);
        open(ui, sheet(), 3);
        const double before = ui.scene().number("noise_sd");
        ui.find<QLineEdit>("noise_sd")->setFocus();
        ui.type("noise_sd", "0.8");
        ui.press(QKeySequence::Undo);
        QVERIFY(ui.scene().number("noise_sd") == before && ui.find<QLineEdit>("noise_sd")->text().toDouble() == before);
        ui.press(Qt::Key_F5);
        ui.click(ui.find<QSlider>("noise_sd"));
        ui.press(Qt::Key_Right);
        ui.press(Qt::Key_Right);
        QCOMPARE(ui.window.session().index(), 4);
    }

    void contentsLeavesTheUsersLessonOpenAndLeadsBackToIt() {
        WindowDriver ui(std::nullopt);
        open(ui, sheet(), 2);
        for (int press = 0; press < 3; ++press) {
            ui.press(Qt::Key_F9);
            QVERIFY(ui.window.session().lesson() == sheet());
        }
        ui.press(QKeySequence::Find);
        ui.window.session().openBuiltIn("elbo");
        ui.settle();
        auto* list = ui.find<QListWidget>("navigator");
        list->scrollToTop();
        ui.click(list->viewport(), list->visualItemRect(list->findItems("Week 3", Qt::MatchExactly).at(0)).center());
        QVERIFY(ui.window.session().lesson() == sheet() && ui.window.session().index() == 2);
    }

    void theEditorWritesASlideAndAQuestionAndUndoes() {
        WindowDriver ui(sceneOf("gp"));
        ui.press(QKeySequence("Ctrl+K"));
        ui.click("question_tab");
        ui.choose("ask_kind", "Choice");
        QTest::keyClicks(ui.find("ask_prompt"), "Which?");
        QTest::keyClicks(ui.find("ask_choices/1_1"), "This");
        QCoreApplication::processEvents();
        QTest::keyClicks(ui.find("ask_choices/2_1"), "That");
        QTest::keyClicks(ui.find("ask_answer"), "3");
        QVERIFY(ui.find<QLabel>("fault")->text().contains("from 1 to 2"));
        ui.click("undo_step");
        QVERIFY(ui.find<QPlainTextEdit>("ask_answer")->toPlainText().isEmpty() && ui.find("choice_2") != nullptr);
        ui.click("redo_step");
        QCOMPARE(ui.window.draft().step()->ask.answer, "3");

        ui.click("add_slide");
        ui.click("words_tab");
        QTest::keyClicks(ui.find("step_text"), R"(Both $\mu$ and $\nonsense$.)");
        QImage picture(30, 20, QImage::Format_RGB32);
        picture.fill(Qt::red);
        picture.save(home_->path("red.png"));
        ui.click("add_picture");
        ui.answerFileDialog(home_->path("red.png"), "");
        EVENTUALLY(!ui.window.draft().isTypesetting());
        QVERIFY(ui.find<QLabel>("fault")->text().contains("\\nonsense"));
        const QImage slide = ui.find("caption")->grab().toImage();
        int red = 0;
        for (int row = 0; row < slide.height(); ++row) {
            red += slide.pixelColor(slide.width() / 2, row) == Qt::red ? 1 : 0;
        }
        QVERIFY(red >= 20);
        ui.window.draft().save(home_->path("mine.credence").toStdString());
        const auto saved = std::get<Lesson>(loadSaved(home_->path("mine.credence").toStdString()));
        QVERIFY(saved.images.size() == 1 && saved.pictures.size() == 1 &&
                saved.steps.back().text.find("\\nonsense") != std::string::npos);
    }
};

QTEST_MAIN(QuestionsTest)
#include "questions_test.moc"
