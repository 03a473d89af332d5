#include <QTest>

#include "core/base/random.h"
#include "core/data/tables/table.h"
#include "core/engine/editing.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

/// Synthetic rows with an identifier, a constant and a text column. `offset` moves the targets alone.
std::string tableText(int rows, std::uint64_t seed, bool classes, double offset = 0) {
    RandomStream stream(seed, "rows");
    std::string text = "id,dose,batch,site,outcome\n";
    for (int row = 0; row < rows; ++row) {
        const double dose = stream.normal();
        const double outcome = 2 * dose + row % 2 + 0.5 * stream.normal() + offset;
        text += fmt::format("r{},{},7,{},{}\n", row, dose, row % 2 == 0 ? "north" : "south",
                            !classes        ? fmt::format("{}", outcome)
                            : outcome > 0.5 ? "ill"
                                            : "well");
    }
    return text;
}

Scene sceneOfTable(const std::string& training, const std::string& test = "", const Parameters& values = {}) {
    Dataset data = selectData(parseTable(training, "training.csv"), {}, schema::table).data;
    if (!test.empty()) {
        data = withTestRows(data, parseTable(test, "test.csv")).data;
    }
    return completed({.lab = "evaluate", .parameters = values, .data = std::make_shared<Dataset>(data)});
}

/// The exported columns, less the target.
std::vector<Column> predictionsOf(const Scene& scene) {
    return filtered(panelOf(reportOf(scene), "rows").sheet,
                    [](const Column& column) { return column.name != "target"; });
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(quick(scene)).notices, " "));
}

}  // namespace

class EvaluateTest : public Test {
    Q_OBJECT

private slots:
    void testTargetsChangeNoPrediction() {
        for (const bool classes : {false, true}) {
            const Scene first = quick(sceneOfTable(tableText(70, 1, classes), tableText(15, 2, classes)));
            const Scene second = quick(sceneOfTable(tableText(70, 1, classes), tableText(15, 2, classes, 1.5)));
            const ParamSpecs specs = findLab("evaluate").parameters(first);
            for (const Option& method : findSpec(specs, "method").options) {
                if (!method.offered) {
                    continue;
                }
                const Scene a = edited(first, SetParameters{{{"method", method.name}}});
                const Scene b = edited(second, SetParameters{{{"method", method.name}}});
                QCOMPARE(predictionsOf(a).back().values.size(), 15U);
                QVERIFY2(predictionsOf(a) == predictionsOf(b), method.name.c_str());
                QVERIFY(resultOf(a, "log_likelihood") != resultOf(b, "log_likelihood"));
            }
        }
    }

    void aRightModelFindsTheNoiseAndKeepsItsPromises() {
        const Scene scene = sceneOfTable(tableText(2000, 3, false), tableText(4000, 4, false), {{"method", "linear"}});
        QVERIFY(near(resultOf(scene, "rmse"), {0.5}, 0.02));
        QVERIFY(near(resultOf(scene, "log_likelihood"), {-0.5 * std::log(2 * M_PI * M_E * 0.25)}, 0.04));
        QVERIFY(near(resultOf(scene, "coverage"), {0.95}, 0.015));
        QVERIFY(near(resultOf(scene, "conformal_coverage"), {0.95}, 0.03));
        QVERIFY(near(resultOf(scene, "rmse_se"), {0.5 / std::sqrt(2 * 4000)}, 0.001));
    }

    void conformalIntervalsHoldForAModelThatMemorisesItsRows() {
        std::string training = "a,b,c,y\n";
        std::string test = training;
        RandomStream stream(1, "inputs");
        for (int row = 0; row < 1150; ++row) {
            const Numbers x{stream.normal(), stream.normal(), stream.normal()};
            (row < 150 ? training : test) +=
                fmt::format("{},{},{},{}\n", x[0], x[1], x[2], std::sin(x[0] * x[1]) + x[2]);
        }
        QVERIFY(resultOf(sceneOfTable(training, test, {{"method", "gp"}}), "conformal_coverage").front() > 0.85);
    }

    void identifiersAreLeftOutAndTextIsKept() {
        const LoadedData loaded = selectData(parseTable(tableText(30, 1, true), "t.csv"), {}, schema::table);
        QCOMPARE(joined(namesOf(loaded.data.inputs), " "), "dose batch site");
        QVERIFY(joined(loaded.warnings, " ").find("'id'") != std::string::npos);
        const Scene scene = sceneOfTable(tableText(30, 1, true), tableText(6, 2, true));
        QVERIFY(completed(sceneFromText(sceneToText(scene))) == scene);
    }

    void awkwardTablesNameTheirCause() {
        const std::string training = tableText(60, 1, true);
        QVERIFY(errorFrom([] { sceneOfTable(tableText(30, 1, true, 99)); }).contains("only one class"));
        QVERIFY(errorFrom([] { sceneOfTable(tableText(4, 1, false)); }).contains("at least 5 rows"));
        QVERIFY(errorFrom([&] {
                    sceneOfTable(training, "dosage,batch,site,outcome\n1,7,north,ill\n");
                }).contains("'dose'"));
        QVERIFY(noticesOf(sceneOfTable(training + "odd,0,7,north,cured\n")).contains("'cured' has only one row"));
        QVERIFY(noticesOf(sceneOfTable(training, tableText(9, 2, true) + "odd,0,7,east,ill\n")).contains("'east'"));
        QVERIFY(noticesOf(sceneOfTable(training, tableText(9, 2, true) + "odd,0,7,north,cured\n"))
                    .contains("Left out 1 test row"));
    }

    void aTestFileMayOrderAndSpellItsColumnsOtherwise() {
        const std::string training = tableText(60, 1, true);
        QCOMPARE(
            resultOf(quick(sceneOfTable(training, "OUTCOME;Site;Batch;Dose\nIll;SOUTH;7;1,5\nwell;North;7;-0,5\n")),
                     "log_likelihood"),
            resultOf(quick(sceneOfTable(training, "dose,batch,site,outcome\n1.5,7,south,ill\n-0.5,7,north,well\n")),
                     "log_likelihood"));
    }
};

QTEST_APPLESS_MAIN(EvaluateTest)
#include "evaluate_test.moc"
