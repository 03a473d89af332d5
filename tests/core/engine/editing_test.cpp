#include "core/engine/editing.h"

#include <QTest>

#include <rapidcheck.h>

#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

Scene set(const Scene& scene, const std::string& name, const Value& value) {
    return edited(scene, SetParameters{{{name, value}}});
}

Scene reopened(const std::string& text) {
    return completed(sceneFromText(text));
}

}  // namespace

class EditingTest : public Test {
    Q_OBJECT

private slots:
    void morePointsKeepTheEarlierOnes() {
        const Scene more = set(sceneOf("gp"), "points", 30.0);
        QVERIFY(std::ranges::equal(std::span(more.data->y()).first(20), sceneOf("gp").data->y()));
        QVERIFY(*more.data == *sceneOf("gp", {{"points", 30.0}}).data);
        QCOMPARE(more.number("seen"), 30.0);
    }

    void handPlacedPointsSurviveTheDataSliders() {
        const Scene quiet =
            set(set(edited(sceneOf("gp"), MovePoint{3, {0.5, 2.5}}), "data_noise_sd", 0.0), "points", 25.0);
        QCOMPARE(quiet.data->y()[3], 2.5);
        for (const std::size_t row : {2, 24}) {
            QVERIFY(near(quiet.data->y()[row], 0.5 + std::sin(2 * M_PI * quiet.data->x()[row]), 1e-14));
        }
    }

    void addedPointsAreSeenAtOnce() {
        const Scene added = edited(sceneOf("gp", {{"seen", 5.0}}), AddPoints{{{0.5, 2}}});
        QCOMPARE(added.number("seen"), 6.0);
        QCOMPARE(added.data->y()[5], 2.0);
        const Scene removed = edited(added, RemovePoints{{0, 20}});
        QCOMPARE(removed.number("seen"), 5.0);
        QCOMPARE(removed.number("points"), 19.0);
    }

    void defaultsFollowTheDataAndComeBack() {
        const Scene tuned = set(sceneOf("gp"), "length_scale", 0.5);
        QCOMPARE(set(tuned, "dataset", "gap").number("length_scale"), 0.5);
        const Scene nile = set(tuned, "dataset", "nile");
        QVERIFY(nile.number("length_scale") > 1 && nile.number("noise_sd") > 50 &&
                valueText(nile.value("prior_mean")) == "data");
        QVERIFY(edited(set(nile, "noise_sd", 1.0), ResetParameter{"noise_sd"}) == nile);
        QVERIFY(set(nile, "dataset", "sine") == sceneOf("gp"));
        QVERIFY(set(sceneOf("linear", {{"dataset", "nile"}}), "standardize", false).number("noise_sd") > 50);
    }

    void dataCarryOverToAnotherLab() {
        const Scene from = edited(sceneOf("gp", {{"dataset", "step"}, {"seed", 9.0}}), AddPoints{{{0.1, 2}}});
        const Scene to = edited(sceneOf("linear"), CopyData{from});
        QVERIFY(*to.data == *from.data && valueText(to.value("dataset")) == "step");
        QVERIFY(edited(sceneOf("mean"), CopyData{sceneOf("gp", {{"dataset", "nile"}})}).data->target ==
                sceneOf("gp", {{"dataset", "nile"}}).data->target);
    }

    void refusalsNameTheCause() {
        const std::vector<std::pair<Parameters, QString>> cases{
            {{{"lenght_scale", "1"}}, "Did you mean 'length_scale'"},
            {{{"noise_sd", "nan"}}, "noise_sd must be"},
            {{{"points", "2.5"}}, "whole number"},
            {{{"dataset", "sin"}}, "'sine'"},
            {{{"seen", "21"}}, "0 to 20"},
            {{{"fixed", "noise"}}, "'noise_sd'"},
            {{{"dataset", "formula"}, {"formula", "log(x - 2)"}}, "undefined"},
            {{{"dataset", "custom"}}, "needs a file"}};
        for (const auto& refusal : cases) {
            const QString message = errorFrom([&] { sceneOf("gp", refusal.first); });
            QVERIFY2(message.contains(refusal.second), qPrintable(message));
        }
    }

    void aPinKeepsTheOldCurve() {
        const Scene pinned = set(edited(sceneOf("gp"), SetPinned{true}), "length_scale", 0.05);
        const Report report = reportOf(pinned);
        const Numbers before = shapeOf<Curve>(reportOf(sceneOf("gp")), "prediction", "mean").y;
        QVERIFY(shapeOf<Curve>(report, "prediction", "mean").y != before);
        QVERIFY(std::ranges::any_of(panelOf(report, "prediction").marks, [&](const Mark& mark) {
            return mark.role == Role::Ghost && std::get<Curve>(mark.shape).y == before;
        }));
    }

    void anyEditedSceneReopensExactly() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, int>>& moves) {
            Scene scene = sceneOf("gp");
            for (const auto& [kind, amount] : moves) {
                const double value = amount / 7e8;
                const std::vector<Edit> edits{AddPoints{{{value, 1e20 * value}}},
                                              RemovePoints{{static_cast<std::size_t>(kind / 16)}},
                                              RunAction{"shuffle"},
                                              SetParameters{{{"length_scale", std::exp(value)}}},
                                              SetParameters{{{"kernel", "rq * linear"}}},
                                              SetPinned{amount > 0},
                                              SetView{{.zooms = {{"terms.1", {Interval{value, 9}, {}}}},
                                                       .panels = {{"slice", true}},
                                                       .hiddenLayers = {"a/b"},
                                                       .phase = value}}};
                scene = edited(scene, edits[kind % edits.size()]);
            }
            RC_ASSERT(reopened(sceneToText(scene)) == scene);
        }));
    }

    void namesSurviveSavingAsText() {
        Dataset data{
            .inputs = {{"a \"b\"\\ <c>\n", {1, 2}}}, .target = {"Höhe '=' #", {3, 4}}, .frame = {{0, 3}, {0, 5}}};
        QVERIFY(*reopened(sceneToText(edited(sceneOf("linear"), UseData{data}))).data == data);
    }

    void pointsThatAnotherBuildRoundedStillFollowTheSeed() {
        const Scene here = sceneOf("gp");
        Dataset rounded = *here.data;
        for (double& y : rounded.target.values) {
            y = std::nextafter(y, HUGE_VAL);
        }
        Scene elsewhere = here;
        elsewhere.data = std::make_shared<Dataset>(rounded);
        const SetParameters otherSeed{{{"seed", 77.0}}};
        QVERIFY(*edited(elsewhere, otherSeed).data == *edited(here, otherSeed).data);
    }

    void aShortHandWrittenSceneGetsDefaults() {
        const Scene scene = reopened(
            "format = 1\nlab = 'GP'\n[parameters]\nnoise_sd = 2\n[data]\ncolumns = ['t', 'v']\nrows = [[10, 1], [30, "
            "4.5]]\n");
        QVERIFY(scene.number("noise_sd") == 2 && scene.data->target.name == "v");
        QVERIFY(Interval(2, 40).contains(scene.number("length_scale")));  // of the order of the rows' distance
    }

    void brokenScenesSayWhere() {
        const std::map<std::string, QString> faults{
            {"format = 99\nlab = 'gp'", "format 99"},
            {"lab = 'gp'", "'format'"},
            {"format = 1\nlab = gp", "line 2"},
            {"format = 1\nlab = 'gp'\n\n[paramters]", "line 4: Unknown key 'paramters'. Did you mean 'parameters'"},
            {"format = 1\nlab = 'gp'\n[data]\ncolumns = ['x', 'y']\nrows = [\n[1]]", "line 6"},
            {"format = 1\nlab = 'gp'\n[data]\ncolumns = ['x', 'y']\nrows = [[1, nan]]", "'y'"},
            {"format = 1\nlab = 'gp'\n[view]\nfocus = 'kernal'", "'kernel'"}};
        for (const auto& fault : faults) {
            const QString message = errorFrom([&] { reopened(fault.first); });
            QVERIFY2(message.contains(fault.second), qPrintable(message));
        }
    }
};

QTEST_APPLESS_MAIN(EditingTest)
#include "editing_test.moc"
