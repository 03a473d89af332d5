#include <QPlainTextEdit>

#include "core/engine/editing.h"
#include "core/live/formula_field.h"
#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

class ControlsTest : public Test {
    Q_OBJECT

    ScratchHome home_;

private slots:
    void clicksAndCompletionsBuildAFormula() {
        const Scene scene = sceneOf("glm");
        const ParamSpec spec = findSpec(findLab("glm").parameters(scene), "model");
        FormulaField field;
        for (const auto& [name, mode] : {std::pair{"score", "add"},
                                         {"school", "group"},
                                         {"hours", "add"},
                                         {"passed", "cross"},
                                         {"absences", "add"},
                                         {"absences", "add"}}) {
            field = field.with(spec, name, mode);
        }
        QCOMPARE(field.before, "score ~ hours * passed + (1 | school)");
        QCOMPARE(field.faultIn(scene, spec), "");
        const FormulaField typing{"score ~ log(SC", ")"};
        QCOMPARE(namesOf(typing.offers(spec)), splitList("school,score,scale("));
        QCOMPARE(typing.with(spec, "school", "add").before, "score ~ log(school");
    }

    void aFormulaIsCompletedFittedAsItIsTypedAndBuiltByClicks() {
        WindowDriver ui(sceneOf("glm", {{"samples", 100.0}}));
        auto* editor = ui.find<QPlainTextEdit>("model/text");
        ui.click(editor->viewport());
        ui.press(QKeySequence::SelectAll);
        QTest::keyClicks(editor, "score ~ ab");
        QCOMPARE(editor->toPlainText(), "score ~ ab");
        EVENTUALLY(editor->parent()->findChild<QLabel*>("fault")->text().contains("Unknown column 'ab'"));
        QCOMPARE(valueText(ui.scene().value("model")), "score ~ hours + (1 | school)");
        ui.press(Qt::Key_Tab);
        QCOMPARE(valueText(ui.scene().value("model")), "score ~ absences");
        QTest::keyClicks(editor, " + hours");
        EVENTUALLY_EQUAL(valueText(ui.scene().value("model")), "score ~ absences + hours");
        ui.click("model/group");
        ui.click("model/offer school");
        QCOMPARE(editor->toPlainText(), "score ~ absences + hours + (1 | school)");
        QCOMPARE(panelOf(ui.report(), "pooling").x.ticks.size(), 12U);
        ui.window.document().undo();
        QCOMPARE(editor->toPlainText(), "score ~ absences + hours");
    }

    void aValidModelIsFittedAtEachKey() {
        const std::string first = "grams ~ normal(m, 2)\nm ~ normal(90, 7)";
        WindowDriver ui(sceneOf("model", {{"dataset", "weighings"}, {"model", first}}));
        auto* editor = ui.find<QPlainTextEdit>("model/text");
        ui.click(editor->viewport());
        editor->moveCursor(QTextCursor::End);
        editor->moveCursor(QTextCursor::Left);
        QTest::keyClicks(editor, ".2");
        QCOMPARE(ui.scene().number("number_m_sd"), 7.2);
        QTest::keyClicks(editor, "5");
        QCOMPARE(ui.scene().number("number_m_sd"), 7.25);
        QTest::keyClicks(editor, "*");
        QCOMPARE(ui.scene().number("number_m_sd"), 7.25);
        QVERIFY(editor->hasFocus() && editor->toPlainText().endsWith("7.25*)"));
    }

    void anUnfinishedModelIsNeverLost() {
        WindowDriver ui(
            sceneOf("model", {{"dataset", "weighings"}, {"model", "grams ~ normal(m, 2)\nm ~ normal(90, 7)"}}));
        const Scene before = ui.scene();
        auto* editor = ui.find<QPlainTextEdit>("model/text");
        ui.click(editor->viewport());
        editor->selectAll();
        QTest::keyClick(editor, Qt::Key_Backspace);
        EVENTUALLY(editor->parent()->findChild<QLabel*>("fault")->text().contains("The field is empty"));
        QTest::keyClicks(editor, "grams ~ student_t(");
        QTest::keyClick(editor, Qt::Key_Escape);
        QCOMPARE(editor->toPlainText(), "grams ~ student_t(");
        QVERIFY(ui.scene() == before);
        ui.type("number_m_sd", "1.5");
        EVENTUALLY(editor->toPlainText().endsWith("normal(90, 1.5)"));
        ui.click("model/unfinished");
        QCOMPARE(editor->toPlainText(), "grams ~ student_t(");
    }

    void aLargeFitIsPreviewedOnlyDuringTheDrag() {
        WindowDriver ui(sceneOf("gp", {{"points", 900.0}, {"kernel", "rq"}}));
        ui.drag(ui.find<QSlider>("length_scale"), {100, 10}, {130, 10}, Qt::LeftButton, {},
                [&] { QVERIFY(ui.panel()->panel().title.starts_with("Approximate")); });
        QCOMPARE(ui.panel()->panel().title, "Prediction");
        QVERIFY(near(ui.report().metrics.front().value, resultOf(ui.scene(), "log_evidence").front(), 1e-12));
    }

    void aLongSeriesIsExactDuringTheDrag() {
        WindowDriver ui(sceneOf("gp", {{"points", 12000.0}, {"kernel", "matern32"}}));
        ui.drag(ui.find<QSlider>("length_scale"), {100, 10}, {130, 10}, Qt::LeftButton, {}, [&] {
            QCOMPARE(ui.panel()->panel().title, "Prediction");
            QVERIFY(near(ui.report().metrics.front().value, resultOf(ui.scene(), "log_evidence").front(), 1e-12));
        });
    }

    void anEstimatedValueShowsAutoUntilItIsSetAndAgainAfterAReset() {
        WindowDriver ui(sceneOf("gp", {{"dataset", "nile"}}));
        const auto shown = [&](const char* name) { return ui.find<QLineEdit>(name)->text(); };
        QCOMPARE(shown("noise_sd"), "auto");
        ui.drag(ui.find<QSlider>("noise_sd"), {100, 10}, {130, 10});
        QVERIFY(near(shown("noise_sd").toDouble(), ui.scene().number("noise_sd"), 1e-3));
        QCOMPARE(shown("length_scale"), "auto");
        ui.click("noise_sd/reset");
        QCOMPARE(shown("noise_sd"), "auto");
        // The number that the slider already stands at counts as set too.
        const QString same = QString::number(ui.scene().number("noise_sd"));
        ui.type("noise_sd", same);
        QCOMPARE(shown("noise_sd"), same);
    }

    void aSliderAnswersDuringTheDragHoldsTheAxesAndIsOneUndoStep() {
        WindowDriver ui(sceneOf("gp"));
        const Interval before = panelOf(ui.report(), "kernel").y.range;
        auto* slider = ui.find<QSlider>("signal_sd");
        ui.drag(slider, {20, 10}, {slider->width() - 20, 10}, Qt::LeftButton, {}, [&] {
            QVERIFY(near(extentOf(shapeOf<Curve>(ui.report(), "kernel", "kernel").y).high,
                         std::pow(ui.scene().number("signal_sd"), 2), 1e-12));
            QVERIFY(panelOf(ui.report(), "kernel").y.range == before);
        });
        QVERIFY(ui.scene().number("signal_sd") > 5 && panelOf(ui.report(), "kernel").y.range.high > 25);
        ui.press(QKeySequence::Undo);
        QVERIFY(ui.scene() == sceneOf("gp"));
        QCOMPARE(ui.find<QLineEdit>("signal_sd")->text(), "1");
    }

    void theWheelChangesNoValue() {
        WindowDriver ui(sceneOf("linear"), {1024, 768});
        for (QWidget* widget :
             {static_cast<QWidget*>(ui.find<QSlider>("points")), static_cast<QWidget*>(ui.find<QComboBox>("basis"))}) {
            QWheelEvent wheel(QPoint(5, 5), widget->mapToGlobal(QPoint(5, 5)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(widget, &wheel);
            QVERIFY(!wheel.isAccepted());
        }
        QVERIFY(ui.scene() == sceneOf("linear"));
    }

    void typedValuesGoBeyondTheSliderAndBadOnesChangeNothing() {
        WindowDriver ui(sceneOf("gp"));
        ui.type("length_scale", "50");
        const Scene before = ui.scene();
        QCOMPARE(before.number("length_scale"), 50.0);
        ui.type("length_scale", "-1");
        QVERIFY(ui.scene() == before && ui.status().contains("length_scale must be"));
        QCOMPARE(ui.find<QLineEdit>("length_scale")->text(), "50");
        ui.type("kernel", "rbf + martern");
        QVERIFY(ui.scene() == before && ui.status().contains("position 7") && ui.panel() != nullptr);
        QCOMPARE(ui.find<QLineEdit>("kernel")->text(), "rbf + martern");
        QVERIFY(QApplication::activeModalWidget() == nullptr);
        ui.click("length_scale/reset");
        QVERIFY(ui.scene() == sceneOf("gp") && ui.status().startsWith("Click to add"));
    }

    void onlyControlsThatApplyAreShown() {
        WindowDriver ui(sceneOf("linear"));
        const auto shows = [&](const char* name) { return ui.window.controls().control(name) != nullptr; };
        QVERIFY(shows("width") && !shows("period") && !shows("formula"));
        ui.choose("basis", "Fourier");
        ui.choose("dataset", "Your formula");
        QVERIFY(!shows("width") && shows("period") && shows("formula"));
        ui.type("formula", "x");
        QCOMPARE(shapeOf<Curve>(ui.report(), "prediction", "truth").y.back(), 1.5);
    }

    void theKernelBuilderAndItsTextStayInStep() {
        WindowDriver ui(sceneOf("gp", {{"length_scale", 0.4}}));
        for (const char* button : {"kernel/add", "kernel/linear", "kernel/multiply_all", "kernel/periodic"}) {
            ui.click(button);
        }
        QCOMPARE(ui.find<QLineEdit>("kernel")->text(), "(rbf + linear) * periodic");
        QCOMPARE(ui.find<QLineEdit>("length_scale")->text(), "0.4");
        ui.click("remove_term_2");
        QCOMPARE(ui.find<QLineEdit>("kernel")->text(), "rbf * periodic");
        QVERIFY(ui.window.controls().control("period_2") != nullptr);
    }

    void learningGlidesHonoursLocksAndIsOneUndoStep() {
        WindowDriver ui(sceneOf("gp", {{"length_scale", 2.0}}));
        ui.click("noise_sd/lock");
        const Scene before = ui.scene();
        std::set<double> shown;
        connect(&ui.window.live(), &LiveReport::shownSceneChanged, this,
                [&] { shown.insert(ui.window.live().shownScene().number("length_scale")); });
        ui.click(ui.find<QPushButton>("optimize"));
        QVERIFY(ui.scene() == learnedFrom(before) && ui.window.live().shownScene() == ui.scene());
        QCOMPARE(ui.scene().number("noise_sd"), 0.3);
        QVERIFY(shown.size() > 1);
        ui.press(QKeySequence::Undo);
        QVERIFY(ui.scene() == before);
    }

    void learningCanBeCancelled() {
        WindowDriver ui(sceneOf("gp", {{"dataset", "mauna_loa"}}));
        const Scene before = ui.scene();
        auto* button = ui.find<QPushButton>("optimize");
        QTest::mouseClick(button, Qt::LeftButton);
        QVERIFY(button->text().startsWith("Cancel"));
        ui.click(button);
        QVERIFY(ui.scene() == before && !button->text().startsWith("Cancel"));
    }

    void theTransportBarStepsThroughOnlineUpdates() {
        WindowDriver ui(sceneOf("gp"));
        ui.click("first");
        QCOMPARE(panelOf(ui.report(), "prediction").marks[1].role, Role::Prior);
        ui.click("next");
        const Numbers edge = shapeOf<Band>(ui.report(), "prediction", "epistemic").low;
        ui.press(QKeySequence("]"));
        QCOMPARE(ui.find<QLabel>("count")->text(), "2 of 20 points");
        QVERIFY(near(shapeOf<Curve>(ui.report(), "prediction", "previous").y, edge, 1e-12));
        QCOMPARE(shapeOf<Points>(ui.report(), "prediction", "newest").x, Numbers{ui.scene().data->x()[1]});
        QCOMPARE(shapeOf<Points>(ui.report(), "prediction", "unseen").x.size(), 18U);

        ui.click("shuffle");
        ui.click("last");
        QVERIFY(ui.scene().data->x() != sceneOf("gp").data->x());
        QVERIFY(near(ui.report().metrics[0].value, reportOf(sceneOf("gp")).metrics[0].value, 1e-10));
    }

    void labsKeepTheirStateAndHistory() {
        WindowDriver ui(sceneOf("gp"));
        ui.type("noise_sd", "0,1");
        ui.press(QKeySequence("Ctrl+1"));
        ui.click("flip");
        QCOMPARE(ui.scene().number("seen"), 11.0);
        ui.press(QKeySequence("Ctrl+4"));
        QCOMPARE(ui.scene().number("noise_sd"), 0.1);
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.scene().number("noise_sd"), 0.3);
    }

    void drawsDriftOutsideTheHistory() {
        WindowDriver ui(sceneOf("gp", {{"drift", true}}));
        const Numbers before = shapeOf<Curve>(ui.report(), "prediction", "draws").y;
        EVENTUALLY(shapeOf<Curve>(ui.report(), "prediction", "draws").y != before);
        QVERIFY(!ui.window.document().history().canUndo());
    }

    void quickEditsEndOnTheNewestScene() {
        WindowDriver ui(sceneOf("gp", {{"points", 200.0}}));
        for (int i = 0; i < 40; ++i) {
            QTest::keyClick(ui.find<QSlider>("length_scale"), Qt::Key_Left);
            QCoreApplication::processEvents();
        }
        ui.settle();
        QCOMPARE(ui.report().metrics[0].value, reportOf(ui.scene()).metrics[0].value);
    }

    void aFailedFitFadesThePlots() {
        WindowDriver ui(sceneOf("linear", {{"dataset", "nile"}, {"standardize", false}, {"basis", "polynomial"}}));
        ui.type("size", "200");
        QVERIFY(ui.find<QLabel>("outdated")->text().contains("overflow"));
        ui.press(QKeySequence::Undo);
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, ui.find("outdated"));
    }

    void everyLabFitsASmallScreenWithNamedControls() {
        for (const Lab* lab : allLabs()) {
            WindowDriver ui(quick(newScene(*lab)), {1024, 768});
            QCOMPARE(ui.window.size(), QSize(1024, 768));
            for (const QWidget* widget : ui.window.findChildren<QWidget*>()) {
                const auto* button = qobject_cast<const QAbstractButton*>(widget);
                if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0) {
                    continue;
                }
                QVERIFY2(!widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()),
                         widget->metaObject()->className());
            }
        }
    }
};

QTEST_MAIN(ControlsTest)
#include "controls_test.moc"
