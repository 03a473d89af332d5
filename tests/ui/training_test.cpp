#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

class TrainingTest : public Test {
    Q_OBJECT

    static Numbers meanOf(const Report& report) { return shapeOf<Curve>(report, "prediction", "mean").y; }

    ScratchHome home_;

private slots:
    void theBarRestartsStepsAndPlaysToTheEnd() {
        WindowDriver ui(sceneOf("bnn", {{"steps", 60.0}}));
        const auto count = [&] { return ui.find<QLabel>("count")->text(); };
        const Numbers trained = meanOf(ui.report());
        QCOMPARE(count(), "60 of 60 steps");
        ui.click("next");
        ui.click("first");
        QCOMPARE(count(), "0 of 60 steps");
        for (int i = 0; i < 3; ++i) {
            ui.click("next");
        }
        EVENTUALLY_EQUAL(count(), "3 of 60 steps");

        ui.drag(ui.panel(), ui.pixel({0.6, 2.5}), ui.pixel({0.2, 2.5}));
        QCOMPARE(count(), "3 of 60 steps");
        ui.click("play");
        QVERIFY(meanOf(ui.report()) == trained);
    }

    void aLabStartsAtItsOwnPace() {
        WindowDriver ui(sceneOf("kl"));
        double paceOnOpening = 0;
        connect(&ui.window.live(), &LiveReport::playbackChanged, this,
                [&] { paceOnOpening = ui.window.live().shownScene().lab == "kl" ? ui.window.live().pace() : 0; });
        ui.window.document().switchLab(findLab("mcmc"));
        QCOMPARE(paceOnOpening, findLab("mcmc").timeline.pace);
    }

    void thePaceSliderChangesNoScene() {
        WindowDriver ui(quick(sceneOf("mcmc")));
        QTest::keyClick(ui.find<QSlider>("transport"), Qt::Key_End);
        QCOMPARE(ui.window.live().pace(), HUGE_VAL);
        QVERIFY(!ui.window.document().history().canUndo());
    }

    void aPointAddedInTheArenaReachesEveryMethod() {
        WindowDriver ui(quick(sceneOf("compare")));
        ui.click(ui.panel("arena.gp"), ui.pixel({1.3, 2}, "arena.gp"));
        QCOMPARE(shapeOf<Points>(ui.report(), "arena.hmc", "data").x.size(), 21U);
        ui.click("panel scores");
        QCOMPARE(panelOf(ui.report(), "scores").table.size(), 11U);
    }

    void editsAndLabSwitchesDuringTrainingNeverLeaveAnOlderResult() {
        WindowDriver ui(quick(sceneOf("bnn")));
        Document& document = ui.window.document();
        // Whenever the window calls its picture current, that picture has the scene's points.
        int stale = 0;
        connect(&ui.window.live(), &LiveReport::becameCurrent, this, [&] {
            if (document.scene().lab == "bnn" &&
                shapeOf<Points>(ui.report(), "prediction", "data").y != document.scene().data->y()) {
                ++stale;
            }
        });
        const std::vector<std::string> methods{"ensemble", "hmc", "laplace", "dropout", "bbb"};
        document.apply(SetParameters{{{"steps", 1e6}, {"samples", 5000.0}}});
        for (int i = 0; i < 30; ++i) {
            ui.window.live().setPace(HUGE_VAL);
            document.apply(SetParameters{{{"method", methods[i % 5]}}});
            document.apply(MovePoint{0, {0.5, i / 30.0}});
            QTest::qWait(7 * (i % 6));
            if (i % 4 == 0) {
                document.switchLab(findLab(i % 8 == 0 ? "compare" : "mcmc"));
                QTest::qWait(10);
                document.switchLab(findLab("bnn"));
            }
        }
        document.apply(SetParameters{{{"steps", 50.0}}});
        ui.settle();
        QCOMPARE(stale, 0);
        QVERIFY(meanOf(ui.report()) == meanOf(reportOf(ui.scene())));
    }

    void closingTheWindowStopsTraining() {
        std::weak_ptr<const Report> last;
        {
            WindowDriver ui(quick(sceneOf("bnn", {{"method", "hmc"}})));
            ui.window.live().setPace(HUGE_VAL);
            ui.window.document().apply(SetParameters{{{"samples", 1e5}, {"hidden", "16"}}});
            EVENTUALLY(!ui.report().complete && ui.report().training->done > 0);
            last = ui.window.live().report();
            ui.window.close();
        }
        QVERIFY(last.expired());
    }
};

QTEST_MAIN(TrainingTest)
#include "training_test.moc"
