#include <rapidcheck.h>

#include "core/course/course.h"
#include "core/course/lesson_place.h"
#include "core/engine/blend.h"
#include "core/engine/editing.h"
#include "core/engine/job_log.h"
#include "core/engine/pacing.h"
#include "core/engine/staleness.h"
#include "core/engine/workspace.h"
#include "core/kit/regression_parameters.h"
#include "core/page/gestures.h"
#include "core/page/python_script.h"
#include "core/report/report_json.h"
#include "core/scene/param_json.h"
#include "support/checks.h"
#include "ui/system/scene_store.h"

using namespace credence;
using namespace std::chrono_literals;

namespace {

/// A whole front end for one panel, with no toolkit: it lays the panel out and applies what the gestures ask for.
class BareFrontEnd final : public Workspace, public GestureListener {
public:
    explicit BareFrontEnd(const Scene& first) : Workspace(first, newScene) { changed(); }

    Point pixel(double x, double y) const { return shown_->layout.map.pixel(x, y); }
    const Axis& across() const { return shown_->panel->x; }

    void drag(Point from, Point to, PanelGestures::Button button = PanelGestures::Button::Primary) {
        gestures.press(from, button, false);
        gestures.move(0.5 * (from + to));
        gestures.move(to);
        gestures.finishDrag();
    }

    PanelGestures gestures{shown_, *this};

private:
    void changed() override {
        const PlotStyle style{&findTheme("light"), [](const Font& font, const std::string& text) {
                                  return 0.5 * font.pixelSize * static_cast<double>(text.size());
                              }};
        const auto panel = std::make_shared<const Panel>(reportOf(scene()).panels.front());
        shown_.emplace(ShownPanel{panel, style, PanelLayout(*panel, {1200, 800}, style)});
    }

    void dragStarted() override { beginGesture(); }
    void dragFinished() override { endGesture(); }
    void editWanted(const Edit& edit, const std::string& series) override { apply(edit, series); }
    void sketched(Point /*from*/, Point /*to*/) override {}
    void drawPointedAt(int /*draw*/) override {}

    std::optional<ShownPanel> shown_;
};

}  // namespace

/// What any front end gets from core.
class GesturesAndPacingTest : public Test {
    Q_OBJECT

private slots:
    void gesturesEditTheSceneAndEachIsOneUndoStep() {
        BareFrontEnd page(sceneOf("gp"));
        page.drag(page.pixel(1.3, 2), page.pixel(1.4, -1));
        QVERIFY(near(page.scene().data->row(20), {1.4, -1}, 0.01));
        page.drag(page.pixel(0.6, 2.7), page.pixel(1.1, 2.7));
        QVERIFY(near(page.scene()[param::probe], 1.1, 0.01));
        const Interval before = page.across().range;
        page.drag(page.pixel(0, 2.7), page.pixel(0.5, 2.7), PanelGestures::Button::Middle);
        QVERIFY(near(page.across().range.low, before.low - 0.5, 1e-9));
        for (int step = 0; step < 3; ++step) {
            page.undo();
        }
        QVERIFY(page.scene() == sceneOf("gp") && !page.history().canUndo());
    }

    void aPointThatUndoMovesAwayIsNoLongerUnderThePointer() {
        BareFrontEnd page(sceneOf("gp"));
        page.drag(page.pixel(page.scene().data->x()[0], page.scene().data->y()[0]), page.pixel(1.4, -1));
        page.gestures.move(page.pixel(1.4, -1));
        QVERIFY(page.gestures.hoveredPoint());
        page.undo();
        QVERIFY(!page.gestures.hoveredPoint() && !page.gestures.removeHoveredPoint());
    }

    void aPeakDraggedToHalfItsHeightIsTwiceAsWide() {
        BareFrontEnd page(sceneOf("kl"));
        const double peak = 1 / (0.7 * std::sqrt(2 * M_PI));
        page.drag(page.pixel(1, peak), page.pixel(2, peak / 2));
        QVERIFY(near(page.scene().number("q_mean"), 2, 0.01) && near(page.scene().number("q_sd"), 1.4, 0.01));
    }

    void undoAndRedoWalkAListOfScenes() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& moves) {
            Workspace workspace(sceneOf("kl", {{"q_mean", 0.0}}), newScene);
            Numbers list{0};
            std::size_t at = 0;
            for (const int move : moves) {
                if (move % 3 == 0) {
                    workspace.undo();
                    at -= at > 0 ? 1 : 0;
                } else if (move % 3 == 1) {
                    workspace.redo();
                    at += at + 1 < list.size() ? 1 : 0;
                } else {
                    list.resize(++at);
                    list.push_back(list.back() + move);
                    workspace.apply(SetParameters{{{"q_mean", list.back()}}});
                }
                RC_ASSERT(workspace.scene().number("q_mean") == list[at]);
                RC_ASSERT(workspace.history().canRedo() == (at + 1 < list.size()));
            }
        }));
    }

    void aDragThatEndsWhereItBeganLeavesNoStep() {
        Workspace workspace(sceneOf("kl"), newScene);
        workspace.beginGesture();
        workspace.apply(SetParameters{{{"q_mean", 3.0}}});
        workspace.apply(ResetParameter{"q_mean"});
        workspace.endGesture();
        QVERIFY(!workspace.history().canUndo() && !workspace.apply(SetParameters{{{"q_sd", -1.0}}}));
    }

    void trainingKeepsItsPaceAndMakesUpNoPause() {
        const Moment start = Moment() + 1h;
        Pacing pacing;
        pacing.set(100, false);
        pacing.restart(start);
        const auto turnsAt = [&](Clock::duration time) {
            int turns = 0;
            while (turns < 1000 && pacing.takeTurn(start + time, 25ms)) {
                ++turns;
            }
            return turns;
        };
        QCOMPARE(turnsAt(9ms), 0);
        QCOMPARE(turnsAt(21ms), 2);
        pacing.set(100, true);
        QCOMPARE(turnsAt(1s), 0);
        pacing.grantStep();
        QCOMPARE(turnsAt(2s), 1);
        pacing.set(100, false);
        QCOMPARE(turnsAt(9s), 3);
    }

    void aPictureTurnsStaleOnlyWhileItIsBehind() {
        const Moment start;
        Staleness staleness;
        staleness.fallBehind(start);
        staleness.fallBehind(start + 300ms);
        QVERIFY(!staleness.update(start + 340ms) && staleness.update(start + 360ms) && staleness.isStale());
        staleness.refresh(false, start + 400ms);
        QVERIFY(!staleness.isStale() && staleness.update(start + 800ms));
        staleness.refresh(true, start + 900ms);
        QVERIFY(!staleness.update(start + 1h) && !staleness.isStale());
    }

    void anOlderPictureCountsButNoOlderVerdictAndNothingFromAnotherLab() {
        JobLog jobs;
        jobs.submitted(1, true);
        jobs.submitted(2);
        QVERIFY(!jobs.accept(1, false) && jobs.accept(1, true) && jobs.showsPreview() && !jobs.isCaughtUp());
        QVERIFY(jobs.accept(2, false) && jobs.isCaughtUp() && !jobs.hasPreviews());
        jobs.voidAll();
        QVERIFY(!jobs.accept(2, true));
    }

    void aGlideIsHalfWayAtHalfTimeAndThenArrives() {
        Glide glide;
        glide.start(sceneOf("kl", {{"q_mean", 0.0}}), {});
        const Scene to = sceneOf("kl", {{"q_mean", 4.0}});
        QVERIFY(glide.towards(to, Moment() + 100ms)->number("q_mean") < 0.1);
        QVERIFY(near(glide.towards(to, Moment() + 350ms)->number("q_mean"), 2, 1e-9));
        QVERIFY(!glide.towards(to, Moment() + 700ms) && !glide.isMoving());
    }

    void aClickerAnswersFirstAndCrossesIntoTheNextLesson() {
        LessonPlace place;
        place.open(std::get<Lesson>(loadSaved("tests/fixtures/tour.credence")), 3, "wrong-model");
        const auto whole = std::make_shared<const Report>(reportOf(place.step()->scene));
        const auto showsMean = [&] {
            return std::ranges::count(place.shown(whole, false)->panels[0].marks, Part::Mean, &Mark::part) > 0;
        };
        QVERIFY(!whole->metrics.empty() && place.shown(whole, false)->metrics.empty());
        QVERIFY(!showsMean() && !place.forward() && showsMean() && place.index() == 3);
        QVERIFY(place.forward() && place.back() && !place.isAsking());
        place.goTo(maxSteps);
        const auto last = std::ssize(findLesson("wrong-model")->outline().steps) - 1;
        QVERIFY(place.forward() && place.name() == "occams-razor" && place.index() == 0);
        QVERIFY(place.back() && place.name() == "wrong-model" && place.index() == last);
    }

    void aLayersNameMeansNothingToAScriptOrASketch() {
        const Scene scene = sceneOf("linear", {{"show_prior", true}, {"show_map", true}});
        const Panel panel = reportOf(scene).panels.front();
        Panel renamed = panel;
        for (Mark& mark : renamed.marks) {
            mark.layer += "_other";
        }
        const PythonModel model = findLab("linear").scripting.model(scene);
        QCOMPARE(pythonScript("", model, {renamed}), pythonScript("", model, {panel}));
        QVERIFY(Sketch::suits(renamed));
    }

    void aMalformedReportIsRefused() {
        Json json = toJson(reportOf(sceneOf("kl")));
        json["panels"][0]["marks"][0]["role"] = "posterio";
        QVERIFY(errorFrom([&] { reportFromJson(json); }).contains("'posterior'"));
        QVERIFY(errorFrom([] { reportFromJson(Json::object()); }).contains("panels"));
    }
};

QTEST_APPLESS_MAIN(GesturesAndPacingTest)
#include "gestures_and_pacing_test.moc"
