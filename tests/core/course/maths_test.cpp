#include <QRegularExpression>

#include "core/base/label_text.h"
#include "core/base/typesetting.h"
#include "core/course/course.h"
#include "core/course/rich_text.h"
#include "core/data/built_in.h"
#include "support/checks.h"
#include "ui/system/formula_picture.h"

using namespace credence;

namespace {

QString svgOf(const std::string& formula, const std::string& macros = {}) {
    return QString::fromStdString(unpackedOutlines(typeset(formula, macros)));
}

/// Left, top, width and height.
Numbers boxOf(const std::string& formula) {
    const QString box = QRegularExpression(R"re(viewBox="([^"]+))re").match(svgOf(formula)).captured(1);
    return transformed(box.split(' '), [](const QString& number) { return number.toDouble(); });
}

}  // namespace

class MathsTest : public Test {
    Q_OBJECT

private slots:
    /// In Computer Modern at 10 points, an x is 4.31 points high and 5.72 wide, and the axis of a fraction is 2.5 high.
    void sizesAreThoseOfTex() {
        QVERIFY(std::abs(-boxOf("x")[1] - 4.31) < 0.2);
        QVERIFY(near(mathsOutlinesOf("x")->width, 0.572, 0.005));
        const Numbers fraction = boxOf(R"(\frac{\phantom{1}}{\phantom{1}})");
        QVERIFY(near(fraction[1] + fraction[3] / 2, -2.5, 0.02));
    }

    void aStretchedSignIsAsTallAsWhatItEncloses() {
        const std::string column = R"(\begin{array}{c}1\\2\\3\\4\\5\\6\end{array})";
        const double ratio = boxOf("\\left(" + column + "\\right|")[3] / boxOf(column)[3];
        QVERIFY(ratio > 0.95 && ratio < 1.15);
    }

    void whatCannotBeTypesetIsAnError() {
        for (const auto& [formula, cause] : std::map<std::string, const char*>{{R"(\nonsense)", "\\nonsense"},
                                                                               {R"(\input{a})", "\\input"},
                                                                               {"x^", "superscript"},
                                                                               {"{x", "brace"},
                                                                               {R"(\text{中})", "中"},
                                                                               {R"(\def\a{\a}\a)", "macro"},
                                                                               {std::string(6000, 'x'), "limit"}}) {
            const QString error = errorFrom([&] { typeset(formula); });
            QVERIFY2(error.contains(cause), qPrintable(error));
        }
    }

    void macrosReachNoOtherFormula() {
        QCOMPARE(svgOf(R"(\w)", R"(\newcommand{\w}{\bm w})"), svgOf(R"(\boldsymbol{w})"));
        typeset(R"(\newcommand{\own}{x}\own)");
        QVERIFY(!errorFrom([] { typeset(R"(\own)"); }).isEmpty() && !errorFrom([] { typeset(R"(\w)"); }).isEmpty());
        QVERIFY(!svgOf(R"(\href{https://example.org}{x})").contains("example"));
    }

    void liveValuesStandInsideMathsAndAreMaskedWithTheFit() {
        const std::string caption = R"(So $\frac{\value{log_evidence:1}}{\value{noise_sd}}$.)";
        const Lesson lesson{.steps = {{.scene = sceneOf("gp"), .caption = caption}}};
        const LessonStep& step = lesson.steps.front();
        QCOMPARE(joined(expressionsOf(step), " "), "log_evidence noise_sd");
        const Readings readings{{"log_evidence", -9.58}, {"noise_sd", 0.3}};
        const auto insetOf = [&](bool masked) {
            return StepWriter(lesson, step, readings).addOpening(caption, masked).words.insets.at(0);
        };
        QCOMPARE(joined(insetOf(false).values, " "), "−9.6 0.3");
        QCOMPARE(joined(insetOf(true).values, " "), "? 0.3");
        QCOMPARE(insetOf(true).detail, insetOf(false).detail);
        QCOMPARE(svgOf(mathsOf(step).front()).count("<rect id=\"value"), 2);
    }

    void lessonSourcesHoldNoOutlines() {
        for (const CourseEntry& entry : course()) {
            QVERIFY(builtInText(entry.fileName()).find("[[typeset]]") == std::string::npos);
        }
    }

    void aLabelHasPlainLettersForAScreenReader() {
        QCOMPARE(labelInPlainLetters(labelFrom(R"(Fit $\bm\mu_n \pm 2\sigma$ for \$5)")), "Fit μ_n ± 2σ for $5");
    }
};

QTEST_GUILESS_MAIN(MathsTest)
#include "maths_test.moc"
