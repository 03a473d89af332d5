#include <rapidcheck.h>

#include "core/course/course.h"
#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/sketch.h"
#include "core/engine/animation.h"
#include "core/engine/blend.h"
#include "core/engine/editing.h"
#include "support/checks.h"
#include "ui/system/formula_picture.h"

using namespace credence;

class LessonTest : public Test {
    Q_OBJECT

    const std::string opening_ = "format = 1\n[[step]]\nlab = 'kl'\n[[step]]\nlab = 'gp'\n";

private slots:
    void anyWordsSurviveSaving() {
        QVERIFY(rc::check([] {
            const auto words = [] {
                return std::string(
                    trimmed(*rc::gen::container<std::string>(rc::gen::elementOf(std::string("a \\'\"\n\t#=[]<&")))));
            };
            const Lesson lesson{words(),
                                {{.scene = withPanelsStated(sceneOf("gp")),
                                  .caption = words(),
                                  .task = words(),
                                  .question = words(),
                                  .formula = words(),
                                  .controls = {"noise_sd"},
                                  .reveal = {"prediction/mean"}}}};
            RC_ASSERT(checkedLesson(lessonToText(lesson)) == lesson);
        }));
    }

    void aBrokenLessonNamesItsLineAndKey() {
        const std::map<std::string, QString> faults{{"captoin = 'a'", "'caption'"},
                                                    {"caption = 3", "'caption' must be text"},

                                                    {"controls = ['noise']", "In controls"},
                                                    {"reveal = ['predicton/mean']", "'prediction'"},

                                                    {"parameters.noise_sd = -1", "noise_sd must be"},
                                                    {"parameters.lenght_scale = 1", "'length_scale'"},
                                                    {"view.focus = 'kernal'", "'kernel'"},
                                                    {"caption = 'a", "line"}};
        for (const auto& fault : faults) {
            const QString message =
                errorFrom([&] { checkedLesson(opening_ + "parameters.draws = 2\n" + fault.first); });
            QVERIFY2(message.startsWith("line 7: ") && message.contains(fault.second), qPrintable(message));
        }
        QVERIFY(errorFrom([] { checkedLesson("format = 1\ntitle = 'a'"); }).contains("[[step]]"));
    }

    void faultyWordsAreKeptAndNamed() {
        const Lesson lesson = checkedLesson(opening_ + R"(caption = '$p(\mathbf{w})$ {noise_sd}')");
        const LessonStep& step = lesson.steps.back();
        QCOMPARE(filledIn(step.caption, step.scene, {}), R"(\$p(\mathbf{w})\$ …)");
        QVERIFY(faultsInWords(lesson).at(0).find("In caption: Unknown figure 'w'") != std::string::npos);
        const Lesson torn = checkedLesson(opening_ + R"(formula = '\term{a}')");
        QVERIFY(faultInWords(torn.steps.back()).starts_with("In formula") && checkedLesson(lessonToText(torn)) == torn);
    }

    void theCourseHasNoFaultyWords() {
        for (const CourseEntry& entry : course()) {
            QCOMPARE(joined(faultsInWords(entry.load()), " "), "");
        }
    }

    void aStoredPictureCanLoadNothing() {
        const auto withSvg = [&](const std::string& svg) {
            return checkedLesson(opening_ + "[[typeset]]\nsource = 'a'\nsvg = '" + packed(svg) + "'", unpackedOutlines);
        };
        QCOMPARE(
            unpackedOutlines(withSvg(R"svg(<svg><path d="M0 0" style="fill:url(a.png)"/></svg>)svg").pictures.at("a")),
            R"(<svg><path d="M0 0"/></svg>)");
        for (const std::string& svg :
             {std::string(R"(<svg><image href="a.png"/></svg>)"), std::string("<!DOCTYPE svg [<!ENTITY a 'b'>]><svg/>"),
              std::string(3'000'000, ' ')}) {
            QVERIFY(errorFrom([&] { withSvg(svg); }).startsWith("line 8: in 'svg'"));
        }
    }

    void readingsAreArithmeticOverParametersAndResults() {
        const Pipeline pipeline(sceneWithPoints(
            "gp", {{0, 1}}, {{"signal_sd", 1.0}, {"noise_sd", 0.5}, {"prior_mean", "zero"}, {"probe", 0.0}}));
        const Readings readings = readingsOf({"mean(probe)", "epistemic_sd(0)^2 + noise_sd^2", "exp(log_evidence)",
                                              "mean(0, 1e9)[1]", "truth(0)", "sqrt(-1)"},
                                             pipeline);
        QVERIFY(near(readings.at("mean(probe)"), 0.8, 1e-12) &&
                near(readings.at("epistemic_sd(0)^2 + noise_sd^2"), 0.45, 1e-12));
        QVERIFY(near(readings.at("exp(log_evidence)"), std::exp(-0.4) / std::sqrt(2.5 * M_PI), 1e-12));
        QCOMPARE(readings.at("mean(0, 1e9)[1]"), 0.0);
        QCOMPARE(readings.size(), 4);
        QCOMPARE(withReadings("{{a}} {a} {a:2} {", [](const Reading& reading) { return reading.format(0.5); }),
                 "{a} 0.5 0.50 {");
    }

    void theCoinsReadingsObeyBayesRule() {
        const Scene coin = sceneOf("coin");
        const auto at = [&](const char* name) { return resultOf(coin, name, Numbers{0.7}).front(); };
        QVERIFY(near(at("likelihood"), std::pow(0.7, 8) * 0.09, 1e-14));
        QVERIFY(near(at("posterior_density"), at("likelihood") * at("prior_density") / std::exp(at("log_evidence")),
                     1e-12));
    }

    void aBlendMovesAsSlidersDo() {
        const Scene from = sceneOf("gp", {{"length_scale", 0.1}, {"points", 20.0}});
        const Scene half = blended(from, sceneOf("gp", {{"length_scale", 0.4}, {"points", 8.0}}), 0.5);
        QVERIFY(near(half.number("length_scale"), 0.2, 1e-12));
        QVERIFY(*half.data == *sceneOf("gp", {{"points", 14.0}}).data && half.number("seen") == 14);
        QVERIFY(!canBlend(from, sceneOf("gp", {{"dataset", "nile"}})));
    }

    void anAnimationKeepsItsAxes() {
        Animation animation(sceneOf("gp"), Sweep::parse("signal_sd=0.1:10:3", sceneOf("gp")));
        animation.prepare();
        const Report first = animation.frame(0);
        QCOMPARE(animation.frame(1).panels.front().readout, "Signal: 1.00");
        QVERIFY(panelOf(first, "kernel").y == panelOf(animation.frame(2), "kernel").y);
    }

    void aSketchIsScoredAgainstTheAnswer() {
        const Panel answer{.marks = {{"any", "", Role::Posterior, Band{{0, 1}, {-1, 0}, {1, 2}}, Part::BandForF},
                                     {"names", "", Role::Posterior, Curve{{0, 1}, {0, 1}}, Part::Mean}}};
        Sketch sketch({0, 1});
        QVERIFY(!sketch.against(answer));
        sketch.draw(Sketch::Pen::Mean, {1, 3}, {0, 0});  // off by 2x
        sketch.draw(Sketch::Pen::Band, {0, -0.5}, {1, 2.5});
        const Sketch::Verdict verdict = *sketch.against(answer);
        QVERIFY(near(verdict.miss, 2 / std::sqrt(3), 0.01) && near(verdict.inside, 0.5, 0.01) &&
                near(*verdict.widthRatio, 0.5, 1e-9));
    }
};

QTEST_APPLESS_MAIN(LessonTest)
#include "lesson_test.moc"
