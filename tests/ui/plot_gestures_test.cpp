#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

class PlotGesturesTest : public Test {
    Q_OBJECT

    static Point pointOf(const Scene& scene, std::size_t row) { return {scene.data->x()[row], scene.data->y()[row]}; }

    ScratchHome home_;

private slots:
    void priorsAndChangePointsAreDragged() {
        const auto dragFirstHandle = [](WindowDriver& ui, const std::string& panel, const std::string& layer,
                                        double share) {
            const Panel shown = panelOf(ui.report(), panel);
            const Handle handle = *std::ranges::find(shown.handles, layer, &Handle::layer);
            ui.drag(ui.panel(panel), ui.pixel({handle.x, handle.y}, panel),
                    ui.pixel({shown.x.range.at(share), handle.y}, panel));
            return shown.x.range;
        };
        WindowDriver linear(sceneOf("linear", {{"basis", "polynomial"}, {"size", 2.0}}));
        Interval range = dragFirstHandle(linear, "weights", "prior", 0.8);
        QVERIFY(near(std::get<Numbers>(linear.scene().value("prior_mean")).at(0), range.at(0.8), 0.02 * range.span()));

        WindowDriver gp(sceneOf("gp", {{"kernel", "change(rbf, matern32)"}, {"points", 0.0}}));
        range = dragFirstHandle(gp, "prediction", "change_at", 0.2);
        QVERIFY(near(gp.scene().number("change_at"), range.at(0.2), 0.02 * range.span()));

        WindowDriver glm(sceneOf("glm", {{"inference", "laplace"}}));
        dragFirstHandle(glm, "coefficients", "prior", 0.5);
        QVERIFY(valueText(glm.scene().value("priors")).starts_with("hours ~ normal("));
        glm.press(QKeySequence::Undo);
        QCOMPARE(valueText(glm.scene().value("priors")), "");
    }

    void aModelIsTypedOnSeveralLinesAndItsSliderRewritesIt() {
        WindowDriver ui(sceneOf("model", {{"dataset", "weighings"}}));
        auto* editor = ui.find<QPlainTextEdit>("model/text");
        editor->selectAll();
        QTest::keyClicks(editor, "grams ~ normal(m, 2)");
        QTest::keyClick(editor, Qt::Key_Return);
        QTest::keyClicks(editor, "m ~ normal(90, 7)");
        EVENTUALLY(ui.scene().has("number_m_sd"));
        ui.type("number_m_sd", "1.5");
        EVENTUALLY_EQUAL(editor->toPlainText(), "grams ~ normal(m, 2)\nm ~ normal(90, 1.5)");
    }

    void aFaultyTypedFieldKeepsTheLastModel() {
        WindowDriver ui(sceneOf("gp", {{"kernel", "custom"}}));
        const auto enter = [&](const QString& text) {
            auto* editor = ui.find<QPlainTextEdit>("kernel_formula/text");
            editor->selectAll();
            QTest::keyClicks(editor, text);
            ui.settle();
        };
        enter("exp(-abs(x1 - x2)^power)");
        EVENTUALLY(ui.scene().has("value_power"));
        ui.type("value_power", "1.5");
        const Scene valid = ui.scene();
        QCOMPARE(valid.number("value_power"), 1.5);
        enter("abs(x1 - x2)");
        const auto showsFault = [](const QLabel* label) {
            return label->isVisible() && label->text().contains("semi-definite");
        };
        EVENTUALLY(std::ranges::any_of(ui.find("kernel_formula")->findChildren<QLabel*>(), showsFault));
        QVERIFY(ui.scene() == valid);
    }

    void classesArePaintedAndTheProbeIsDragged() {
        WindowDriver ui(sceneOf("classify", {{"method", "gp"}, {"points", 0.0}, {"brush", "2"}}));
        ui.drag(ui.panel("probability"), ui.pixel({-3, 2}, "probability"), ui.pixel({-1, 2}, "probability"));
        QVERIFY(ui.scene().data->size() > 2 && extentOf(ui.scene().data->y()).low == 1);
        const double unknown = ui.report().metrics.front().value;
        ui.drag(ui.panel("probability"),
                ui.pixel({ui.scene().number("probe_x"), ui.scene().number("probe_y")}, "probability"),
                ui.pixel({-2, 2}, "probability"));
        QVERIFY(near(ui.scene().number("probe_x"), -2, 0.02) && ui.report().metrics.front().value < unknown);
        ui.press(QKeySequence::Undo);
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.scene().data->size(), 0);
    }

    void pointsAreAddedDraggedAndRemovedOneUndoStepEach() {
        WindowDriver ui(sceneOf("gp"));
        const Scene start = ui.scene();
        ui.click(ui.panel(), ui.pixel({1.3, 2}));
        QCOMPARE(ui.scene().data->size(), 21U);
        QVERIFY(near(pointOf(ui.scene(), 20).x, 1.3, 0.005) && near(pointOf(ui.scene(), 20).y, 2, 0.01));
        const Scene added = ui.scene();

        ui.drag(ui.panel(), ui.pixel({1.3, 2}), ui.pixel({1.4, -1}));
        QVERIFY(near(pointOf(ui.scene(), 20).y, -1, 0.02));
        QVERIFY(shapeOf<Curve>(ui.report(), "prediction", "mean").y ==
                shapeOf<Curve>(reportOf(ui.scene()), "prediction", "mean").y);

        ui.click(ui.panel(), ui.pixel({1.4, -1}), Qt::RightButton);
        QVERIFY(*ui.scene().data == *start.data);
        moveMouse(ui.panel(), ui.pixel(pointOf(start, 0)));
        QTest::keyClick(ui.panel(), Qt::Key_Delete);
        QCOMPARE(ui.scene().data->x()[0], start.data->x()[1]);

        for (int i = 0; i < 3; ++i) {
            ui.press(QKeySequence::Undo);
        }
        QVERIFY(ui.scene() == added);
        ui.press(QKeySequence::Undo);
        QVERIFY(ui.scene() == start);
        ui.press(QKeySequence("Ctrl+Shift+Z"));
        QVERIFY(ui.scene() == added);
    }

    void shiftDragSprays() {
        WindowDriver ui(sceneOf("linear", {{"points", 0.0}}));
        ui.drag(ui.panel(), ui.pixel({0, 0}), ui.pixel({1, 1}), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(ui.scene().data->size(), 9U);
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.scene().data->size(), 0U);
    }

    void theRugTakesObservations() {
        WindowDriver ui(sceneOf("mean", {{"points", 0.0}}));
        ui.click(ui.panel("belief"), ui.pixel({3, 0.1}, "belief"));
        QVERIFY(near(ui.scene().data->y(), {3}, 0.01));
    }

    void theProbeFollowsTheMouseAndTheKeys() {
        WindowDriver ui(sceneOf("linear"));
        ui.drag(ui.panel(), ui.pixel({0.6, 2.5}), ui.pixel({1.2, 2.5}));
        QVERIFY(near(ui.scene().number("probe"), 1.2, 0.005));
        QVERIFY(panelOf(ui.report(), "prediction").readout.starts_with("x* = 1."));
        QTest::keyClick(ui.panel(), Qt::Key_Left);
        QVERIFY(ui.scene().number("probe") < 1.19);
        QCOMPARE(ui.scene().data->size(), 20U);
    }

    void zoomPanAndFit() {
        WindowDriver ui(sceneOf("gp"));
        const auto across = [&] { return panelOf(ui.report(), "prediction").x.range; };
        const Interval home = across();
        const QPoint at = ui.pixel({1, 0});
        QWheelEvent wheel(at, ui.panel()->mapToGlobal(at), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(ui.panel(), &wheel);
        ui.settle();
        QVERIFY(across().span() < 0.8 * home.span() && (ui.pixel({1, 0}) - at).manhattanLength() <= 2);

        ui.drag(ui.panel(), at, at - QPoint(100, 0), Qt::MiddleButton);
        QVERIFY(std::abs(ui.pixel({1, 0}).x() - (at.x() - 100)) <= 1);
        QTest::keyPress(ui.panel(), Qt::Key_Space);
        ui.drag(ui.panel(), at, at + QPoint(100, 0));
        QTest::keyRelease(ui.panel(), Qt::Key_Space);
        QVERIFY(std::abs(ui.pixel({1, 0}).x() - at.x()) <= 1);

        QTest::mouseDClick(ui.panel(), Qt::LeftButton, {}, middleOf(ui.panel()->panelLayout().xTitle));
        ui.settle();
        QVERIFY(across() == home);
        QTest::mouseDClick(ui.panel(), Qt::LeftButton, {}, middleOf(ui.panel()->panelLayout().yTitle));
        ui.settle();
        QVERIFY(panelOf(ui.report(), "prediction")
                    .y.range.contains(extentOf(shapeOf<Band>(ui.report(), "prediction", "total").high).high));
    }

    void theLegendTogglesALayer() {
        WindowDriver ui(sceneOf("gp"));
        const auto colourInBand = [&] { return ui.panel()->grab().toImage().pixelColor(ui.pixel({0.3, 2.05})); };
        QVERIFY(colourInBand() != Qt::white);
        const std::vector<LegendEntry> legend = ui.panel()->panelLayout().legend;
        ui.click(ui.panel(), middleOf(std::ranges::find(legend, "total", &LegendEntry::layer)->area));
        QVERIFY(ui.scene().view.hiddenLayers.contains("prediction/total"));
        QCOMPARE(colourInBand(), Qt::white);
    }

    void pointingAtADotLightsItsFunction() {
        WindowDriver ui(sceneOf("linear", {{"draws", 1.0}, {"points", 2.0}}));
        const auto curve = shapeOf<Curve>(ui.report(), "prediction", "draws");
        const auto lightness = [&] {
            return ui.panel()->grab().toImage().pixelColor(ui.pixel({curve.x[120], curve.y[120]})).lightness();
        };
        const int before = lightness();
        const auto dot = shapeOf<Points>(ui.report(), "weights", "draws");
        moveMouse(ui.panel("weights"), ui.pixel({dot.x[0], dot.y[0]}, "weights"));
        QVERIFY(lightness() < before - 50);
    }

    void panelsComeGoAndFillTheWindow() {
        WindowDriver ui(sceneOf("gp"));
        ui.click("panel slice");
        ui.click("panel covariance");
        QVERIFY(ui.panel("slice") != nullptr && ui.panel("covariance") == nullptr);
        QTest::mouseDClick(ui.panel("kernel"), Qt::LeftButton, {}, middleOf(ui.panel("kernel")->panelLayout().heading));
        ui.settle();
        QCOMPARE(ui.panel("kernel")->size(), ui.window.page().plots().size());
        ui.press(QKeySequence("Ctrl+M"));
        QCOMPARE(ui.report().panels.size(), 3U);
    }

    void theLandscapeAndInducingPointsCanBeDragged() {
        WindowDriver ui(sceneOf("gp", {{"inducing", 5.0}}));
        ui.click("panel evidence");
        ui.drag(ui.panel("evidence"), ui.pixel({0.5, 0.5}, "evidence"), ui.pixel({0.05, 0.1}, "evidence"));
        QVERIFY(near(ui.scene().number("length_scale") / 0.05, 1, 0.05) &&
                near(ui.scene().number("noise_sd") / 0.1, 1, 0.05));
        const auto marks = shapeOf<Points>(ui.report(), "prediction", "inducing");
        ui.drag(ui.panel(), ui.pixel({marks.x[0], marks.y[0]}), ui.pixel({1.3, 0}));
        QVERIFY(near(std::get<Numbers>(ui.scene().value("inducing_at"))[0], 1.3, 0.01));
    }

    void aCountSnapsToAWholeNumberAndTheSamplerFollowsTheDrag() {
        WindowDriver ui(sceneOf("gp", {{"likelihood", "poisson"}, {"inference", "hmc"}, {"samples", 100.0}}));
        const Numbers first = ui.scene().data->row(0);
        const auto has = [&](const char* metric) {
            return std::ranges::count(ui.report().metrics, metric, &Metric::label) > 0;
        };
        ui.drag(ui.panel(), ui.pixel({first[0], first[1]}), ui.pixel({first[0], 7.3}), Qt::LeftButton, {},
                [&] { EVENTUALLY(has("Log evidence") && !has("Divergences")); });
        QCOMPARE(ui.scene().data->y().front(), 7.0);
        QVERIFY(has("Divergences"));
    }

    void aClickMeasuresTheHiddenFunctionThere() {
        WindowDriver ui(sceneOf("bayesopt"));
        ui.click(ui.panel(), ui.pixel({0.757, 10}));
        QVERIFY(ui.scene().number("measured") == 1 && near(resultOf(ui.scene(), "best_at"), {0.757}, 0.01));
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.scene().number("measured"), 0.0);
    }

    void draggingQMovesTheSplitAndPlayFinishesTheJob() {
        WindowDriver ui(sceneOf("vi", {{"target", "banana"}}));
        const auto metric = [&](int index) { return ui.report().metrics[index].value; };
        const double bestElbo = metric(0);
        const double evidence = resultOf(ui.scene(), "log_evidence").front();
        const Handle centre = panelOf(ui.report(), "plane").handles.front();
        ui.drag(ui.panel("plane"), ui.pixel({centre.x, centre.y}, "plane"), ui.pixel({1, 3}, "plane"));
        QVERIFY(metric(0) < bestElbo - 1 && near(metric(0) + metric(1), evidence, 1e-9));
        QCOMPARE(ui.scene().number("step"), 0.0);
        QTest::mouseClick(ui.find("play"), Qt::LeftButton);
        EVENTUALLY(ui.scene().number("step") >= 3);
        ui.click("last");
        QVERIFY(near(metric(0), bestElbo, 1e-6));
    }
};

QTEST_MAIN(PlotGesturesTest)
#include "plot_gestures_test.moc"
