#include <QTest>

#include <rapidcheck.h>

#include "core/base/cancellation.h"
#include "core/base/formula.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/math/statistics.h"
#include "support/checks.h"

using namespace credence;

class BaseTest : public Test {
    Q_OBJECT

private slots:
    void numbersReadAsPeopleTypeThem() {
        QCOMPARE(parseTypedNumber(" 0,25 "), 0.25);
        QCOMPARE(parseTypedNumber("0,125"), 0.125);
        QCOMPARE(parseTypedNumber("−1e3"), -1000.0);
        for (const char* bad : {"1,000", "nan", "inf", "1 2", "", "+-1", "1e999"}) {
            QVERIFY2(!parseTypedNumber(bad), bad);
        }
    }

    void numbersPrintForTheEye() {
        QCOMPARE(formatNumber(-0.012345), "−0.0123");
        QCOMPARE(formatNumber(9.996), "10.0");
        QCOMPARE(formatNumber(1.5e-7, 2), "1.5×10⁻⁷");
        QCOMPARE(formatNumber(HUGE_VAL), "∞");
        QCOMPARE(formatToResolution(-0.001, 0.01), "0");
        QCOMPARE(formatToResolution(1700000900, 100), "1.7000009×10⁹");
        QCOMPARE(formatToResolution(1980.26, 0.1), "1980.3");
    }

    void roundedIntervalsHoldTheOriginal() {
        QVERIFY(rc::check([](int low, std::uint16_t span, std::int8_t power) {
            const double unit = std::pow(10.0, power / 2);
            const Interval original{low * unit, (1.0 * low + span) * unit};
            const Interval rounded = original.rounded();
            RC_ASSERT(rounded.drawable());
            RC_ASSERT(rounded.padded(1e-4).united(original) == rounded.padded(1e-4));
        }));
    }

    void streamsAreStandardNormalAndKeyed() {
        RandomStream stream(3, "a");
        Numbers values(40000);
        std::ranges::generate(values, [&] { return stream.normal(); });
        QVERIFY(near(meanOf(values), 0, 0.02) && near(sdOf(values), 1, 0.02));
        QCOMPARE(RandomStream(3, "a").normal(), values[0]);
        const std::set firsts{values[0], RandomStream(4, "a").normal(), RandomStream(3, "b").normal(),
                              RandomStream(3, "a", 1).normal()};
        QCOMPARE(firsts.size(), 4U);
    }

    void aSeedGivesThePointsThatItGaveInFormatOne() {
        QVERIFY(near(sceneOf("gp").data->row(19), {0.4970009804237634, 0.8151529208655519}, 1e-15));
    }

    void parallelWorkPassesOnErrorsAndCancellation() {
        QCOMPARE(errorFrom([] {
                     parallelFor(9, [](std::ptrdiff_t i) {
                         if (i == 5) {
                             throw InputError("five");
                         }
                     });
                 }),
                 "five");
        std::stop_source source;
        const CancellationScope scope(source.get_token());
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(10000, [&](std::ptrdiff_t /*i*/) { source.request_stop(); }));
    }

    void formulasTakeCommonSpellings() {
        for (const char* text :
             {"x**2 + sin(pi/2)", "y = X^2 + 1", "f(x) = x² + log(e)", "x × x − (−1)", "x >= 0 ? x^2 + 1 : 0"}) {
            QVERIFY2(near(compileFormula(text)(3), 10, 1e-12), text);
        }
        const std::map<std::string, double> values{{"-x^2", -9},
                                                   {"2^x^2", 512},
                                                   {"2^-x*8", 1},
                                                   {"12/x/2", 2},
                                                   {"1-x-1", -3},
                                                   {"2*-x+1", -5},
                                                   {"1e-1*x + .5", 0.8},
                                                   {"x<4 && x>5 || x==3", 1},
                                                   {"x<1 ? 1 : x<4 ? 2 : 3", 2},
                                                   {"min(9, x, max(2, 8, 5))", 3},
                                                   {"sign(-x) * floor(3.5)", -3},
                                                   {"log(e) + atan2(0, x)", 1}};
        for (const auto& [text, value] : values) {
            QVERIFY2(near(compileFormula(text)(3), value, 1e-15), text.c_str());
        }
    }

    void adviceOnANameCompletesItAndRepeatsNothing() {
        QCOMPARE(adviceOnName("half", {"gamma", "half_normal", "beta"}), "Did you mean 'half_normal'?");
        QCOMPARE(adviceOnName("nois", {"noise_sd", "noise"}), "Did you mean 'noise'?");
        QCOMPARE(adviceOnName("vmax", {"rate", "conc", "rate"}), "Choose from 'rate', 'conc'.");
    }

    void badFormulasSayWhy() {
        const std::map<std::string, QString> faults{
            {"1,5*x", "comma"},    {"x=5", "'='"}, {"2 * sinn(x)", "'sinn' is unexpected at position 5"},
            {"x +", "incomplete"}, {"", "empty"},  {std::string(33, '(').append("x").append(33, ')'), "32"}};
        for (const auto& fault : faults) {
            const QString message = errorFrom([&] { compileFormula(fault.first); });
            QVERIFY2(message.contains(fault.second), qPrintable(message));
        }
    }
};

QTEST_APPLESS_MAIN(BaseTest)
#include "base_test.moc"
