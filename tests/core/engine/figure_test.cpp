#include <QTest>

#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/engine/figure_options.h"
#include "core/page/page_layout.h"
#include "core/page/panel_layout.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

class FigureTest : public Test {
    Q_OBJECT

    static Scene styled(const Scene& scene, const FigureTexts& texts) {
        return edited(scene, SetView{withFigureTexts(scene, texts)});
    }

private slots:
    void eachMultipleIsTheFitAtItsOwnValues() {
        const Report grid = reportOf(styled(sceneOf("gp"), {{"across", "seen=1,3,20"}, {"down", "noise_sd=0.1,0.5"}}));
        QCOMPARE(grid.panels.size(), 7U);
        QVERIFY(grid.panels.back().isKey && grid.panels[4].title.find("(e) ") != std::string::npos);
        QVERIFY(near(shapeOf<Curve>(grid, "prediction.5", "mean").y,
                     resultOf(sceneOf("gp", {{"seen", 3.0}, {"noise_sd", 0.5}}), "mean"), 1e-12));
        for (const Panel& panel : std::span(grid.panels).first(6)) {
            QVERIFY(panel.x == grid.panels.front().x && panel.y == grid.panels.front().y);
            QCOMPARE(std::ranges::count(panel.marks, "", &Mark::legend), std::ssize(panel.marks));
        }
    }

    void aSharedLegendHasEveryCellsNameForALayer() {
        const auto legendOf = [](const Scene& scene, const char* across, const char* layer) {
            const Report grid = reportOf(styled(scene, {{"across", across}}));
            return std::ranges::find(grid.panels.back().marks, layer, &Mark::layer)->legend;
        };
        const Scene networks = quick(sceneOf("bnn"));
        QCOMPARE(legendOf(networks, "method=ensemble,bbb,dropout", "draws"), "Members / Samples");
        QCOMPARE(legendOf(networks, "method=bbb,dropout", "draws"), "Samples");
        QCOMPARE(legendOf(sceneOf("occam"), "degree=1,2,3,4,5", "mle"),
                 "Least squares, degree 1 / … / Least squares, degree 5");
    }

    void twoLabsShareTheirData() {
        const Report pair =
            reportOf(styled(sceneWithPoints("linear", {{0, 1}, {1, 3}, {2, 2}}), {{"across", "lab=linear,gp"}}));
        QVERIFY(shapeOf<Points>(pair, "prediction.2", "data").y == (Numbers{1, 3, 2}));
        QVERIFY(shapeOf<Curve>(pair, "prediction.1", "mean") != shapeOf<Curve>(pair, "prediction.2", "mean"));
    }

    void badOptionsNameTheirCause() {
        const std::vector<std::pair<FigureTexts, QString>> faults{
            {{{"xlim", "2,1"}}, "lower limit first"},
            {{{"y-scale", "log"}}, "at or below 0"},
            {{{"across", "seen=1,2,3,4,5,6,7"}, {"down", "draws=1,2,3,4,5,6"}}, "the limit is 36"},
            {{{"across", "noise=1,2"}}, "noise_sd"},
            {{{"legend", "insde"}}, "'inside'"},
            {{{"hide", "drws"}}, "'draws'"},
            {{{"label", R"(mean=$\nonsense$)"}}, "\\nonsense"}};
        for (const auto& fault : faults) {
            const QString message =
                errorFrom([&] { checkLayerNames(fault.first, reportOf(styled(sceneOf("gp"), fault.first)).panels); });
            QVERIFY2(message.contains(fault.second), qPrintable(fault.second + " is not in: " + message));
        }
    }

    void aStyleIsSavedInFormatTwoAlone() {
        const Scene scene = styled(sceneOf("gp", {{"dataset", "nile"}}), {{"across", "seen=5,50"},
                                                                          {"y-scale", "log"},
                                                                          {"legend", "right"},
                                                                          {"label", R"(mean=$\mu_n$)"},
                                                                          {"hide", "probe"}});
        QVERIFY(sceneFromText(sceneToText(scene), completed) == scene);
        QVERIFY(withOnlyFigureTexts(scene, figureTextsOf(scene)) == scene.view);
    }

    void aFileOfFormatOneKeepsItsDefaults() {
        const auto read = [](int format, const char* lab) {
            return sceneFromText(fmt::format("format = {}\nlab = '{}'", format, lab), completed);
        };
        QVERIFY(read(1, "mean").number("prior_mean") == -1 && read(2, "mean") == sceneOf("mean"));
        QVERIFY(read(1, "classify").value("method") == Value("prior_network") &&
                read(1, "evaluate").number("test_fraction") == 0.1);
    }

    void anOlderFileKeepsItsArithmetic() {
        const auto read = [](int format, const char* formula) {
            return sceneFromText(
                fmt::format("format = {}\nlab = 'gp'\nparameters = {{ dataset = 'formula', formula = '{}' }}", format,
                            formula),
                completed);
        };
        const Scene older = read(3, "2^SUM(x, 1) - avg(_pi, rint (9*x), max(_e, x))^2");
        QVERIFY(near(older.data->y(), read(4, "2^(x+1) - ((pi + floor(9*x + 0.5) + e)/3)^2").data->y(), 1e-12));
        QVERIFY(errorFrom([&] { read(4, "sum(x, 1)"); }).startsWith("line 3: The formula"));
    }

    void anOlderFileOfClassifyKeepsTheNetworkThatItsSettingsChose() {
        const auto methodIn = [](int format, const char* parameters) {
            return valueText(
                sceneFromText(fmt::format("format = {}\nlab = 'classify'\n{}", format, parameters), completed)
                    .value("method"));
        };
        QCOMPARE(methodIn(3, "parameters.steps = 50"), "prior_network");
        QCOMPARE(methodIn(3, ""), "gp");
        QCOMPARE(methodIn(4, "parameters.steps = 50"), "gp");
    }

    void datesShowAsDates() {
        const auto labels = [](Interval range) {
            return joined(transformed(chooseTicks({.range = range, .dates = true}, 4), &Tick::label), " ");
        };
        QCOMPARE(labels({2021.99, 2022.9}), "2022-01 2022-04 2022-07 2022-10");
        const auto afterNewYear = [](double days) { return 2000 + (8036 + days) / 365.2425; };
        QCOMPARE(labels({afterNewYear(-0.1), afterNewYear(2.5)}), "2022-01-01 2022-01-02 2022-01-03");
    }

    void theFirstPicturesMakeTheirPoint() {
        const Scene mean = sceneOf("mean");
        const double centre = resultOf(mean, "posterior_mean").front();
        QVERIFY(std::min(centre - mean.number("prior_mean"),
                         (mean.data->y()[0] + mean.data->y()[1] + mean.data->y()[2]) / 3 - centre) >
                3 * resultOf(mean, "posterior_sd").front());
        const Numbers doubt = resultOf(sceneOf("classify"), "epistemic", Numbers{0, 1, 0, 2.5, 0, 4.5});
        QVERIFY(std::ranges::is_sorted(doubt) && doubt.back() > 5 * doubt.front());
        QVERIFY(panelOf(reportOf(sceneOf("occam")), "evidence").y.range.span() < 40);
        QCOMPARE(shapeOf<Bars>(reportOf(sceneOf("vi", {{"target", "line"}})), "split", "elbo").high.front(), 0.0);
    }
};

QTEST_APPLESS_MAIN(FigureTest)
#include "figure_test.moc"
