#include "support/checks.h"
#include "ui/system/files.h"

using namespace credence;

/// every_lab_test holds it to all that the other labs promise.
class DocumentedLabTest : public Test {
    Q_OBJECT

private slots:
    void initTestCase() { addLab(documentedLab()); }

    void aNameCannotBeTakenTwice() {
        QVERIFY(errorFrom([] { addLab(documentedLab()); }).contains("same name"));
    }

    void itIsOneFileOfAtMostAHundredLines() {
        const QString page = QString::fromStdString(readTextFile("docs/adding-a-lab.md").text);
        const qsizetype lines = page.section("```cpp\n", 1).section("```", 0, 0).count('\n');
        QVERIFY(lines > 0 && lines <= 100);
    }

    void itsAnswersEqualQuadrature() {
        const Scene scene =
            sceneOf("documented", {{"events", 3.0}, {"hours", 2.0}, {"prior_shape", 2.0}, {"prior_hours", 1.5}});
        const auto joint = [](double rate) {
            return 2.25 * rate * std::exp(-1.5 * rate) * std::pow(2 * rate, 3) * std::exp(-2 * rate) / 6;
        };
        const double evidence = integrate(joint, {0, 20});
        QVERIFY(near(resultOf(scene, "log_evidence"), {std::log(evidence)}, 1e-9));
        QVERIFY(near(resultOf(scene, "posterior_mean"),
                     {integrate([&](double rate) { return rate * joint(rate); }, {0, 20}) / evidence}, 1e-9));

        const Report report = reportOf(scene);
        const auto drawn = shapeOf<Curve>(report, "belief", "posterior");
        QVERIFY(near(drawn.y, transformed(drawn.x, [&](double rate) { return joint(rate) / evidence; }), 1e-8));
        const double twoNext =
            integrate([&](double rate) { return joint(rate) * rate * rate * std::exp(-rate) / 2; }, {0, 20});
        QVERIFY(near(shapeOf<Bars>(report, "next", "chances").high.at(2), twoNext / evidence, 1e-9));
    }
};

QTEST_APPLESS_MAIN(DocumentedLabTest)
#include "documented_lab_test.moc"
