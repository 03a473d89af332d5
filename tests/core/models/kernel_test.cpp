#include "core/models/kernels/kernel.h"

#include <QRegularExpression>
#include <QTest>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// Every kind alone, and all of them in one expression.
std::vector<std::string> expressions() {
    std::vector<std::string> all;
    std::string mixed = "rbf";
    for (const KernelKind& kind : kernelKinds()) {
        all.push_back(kind.name);
        mixed =
            all.size() % 2 == 0 ? fmt::format("({}) * {}", mixed, kind.name) : fmt::format("{} + {}", mixed, kind.name);
    }
    all.push_back(mixed);
    return all;
}

Kernel randomKernel(const std::string& text, std::uint64_t seed) {
    const KernelExpression expression = KernelExpression::parse(text);
    return {expression, toNumbers((0.4 * normalMatrix(std::ssize(kernelSlots(expression)), 1, seed)).array().exp())};
}

Inputs withARepeat(Index inputs, std::uint64_t seed, Index rows = 9) {
    Inputs x = normalMatrix(rows, inputs, seed);
    x.row(4) = x.row(1);
    return x;
}

}  // namespace

class KernelTest : public Test {
    Q_OBJECT

private slots:
    void valuesMatchTheFormulas() {
        const auto value = [](const char* text, const Numbers& values) {
            return Kernel(KernelExpression::parse(text), values)(Inputs::Constant(1, 1, 0.5),
                                                                 Inputs::Constant(1, 1, 2))(0, 0);
        };
        QVERIFY(near(value("rbf", {2, 3}), 4 * std::exp(-0.125), 1e-14));
        QVERIFY(near(value("rq", {2, 3, 0.5}), 4 / std::sqrt(1.25), 1e-14));
        QVERIFY(near(value("periodic", {2, 3, 6}), 4 * std::exp(-1.0 / 9), 1e-14));
        QVERIFY(near(value("constant + linear * constant", {2, 3, 1, 5}), 4 - 9 * 0.5 * 25, 1e-14));
        for (const auto& [name, nu] : {std::pair{"matern12", 0.5}, {"matern32", 1.5}, {"matern52", 2.5}}) {
            const double r = std::sqrt(2 * nu) * 0.5;
            QVERIFY(near(value(name, {2, 3}),
                         4 * std::pow(2, 1 - nu) / std::tgamma(nu) * std::pow(r, nu) * std::cyl_bessel_k(nu, r),
                         1e-12));
        }
    }

    void everyKernelIsSymmetricAndPositiveSemiDefinite() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            for (const std::string& text : expressions()) {
                for (const Index inputs : {1, 3}) {
                    const Kernel kernel = randomKernel(text, seed);
                    const Inputs x = withARepeat(inputs, seed, 40);
                    const Matrix k = kernel(x, x);
                    RC_ASSERT(nearMatrix(k, k.transpose(), 1e-13) && nearMatrix(kernel(x), k, 1e-13) &&
                              nearMatrix(kernel.diagonal(x), k.diagonal(), 1e-13));
                    // A negative pivot would make the logarithm NaN.
                    RC_ASSERT(
                        std::isfinite(PlainInverse(k + 1e-10 * k.trace() * Matrix::Identity(40, 40)).logDeterminant));
                }
            }
        }));
    }

    void everyGradientEqualsFiniteDifferencesAlsoAtRepeatedInputs() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            for (const std::string& text : expressions()) {
                const Kernel kernel = randomKernel(text, seed);
                const Inputs x = withARepeat(seed % 2 == 0 ? 1 : 3, seed, 35);
                const Matrix weights = gram(normalMatrix(3, 35, seed)) / 35;
                const auto weighted = [&](const Vector& values) {
                    return Kernel(kernel.expression(), toNumbers(values))(x).cwiseProduct(weights).sum();
                };
                RC_ASSERT(nearMatrix(kernel.gradient(x, weights),
                                     finiteDifferences(weighted, toVector(kernel.values()), 1e-6), 1e-5));
            }
        }));
    }

    void expressionsPrintWithLeastParentheses() {
        QCOMPARE(KernelExpression::parse(" ((RBF)+(rq+constant))×linear ").text(), "(rbf + rq + constant) * linear");
        QCOMPARE(KernelExpression::parse("rbf + (linear * periodic)").text(), "rbf + linear * periodic");
        QCOMPARE(KernelExpression::parse("(rbf + rq) * linear").without(1)->text(), "rbf * linear");
    }

    void faultsArePointedOutByPosition() {
        std::string tooLong = "rbf";
        for (int i = 0; i < 16; ++i) {
            tooLong += "+rq";
        }
        const std::map<std::string, QString> faults{{"rbf + martern32", "position 7.*'martern32'.*'matern32'"},
                                                    {"rbf +", "position 6"},
                                                    {"(rbf", "position 5.*closing"},
                                                    {"rbf rq", "position 5"},
                                                    {"", "position 1"},
                                                    {tooLong, "16 terms"},
                                                    {std::string(100000, '('), "32 nested"}};
        for (const auto& fault : faults) {
            const QString message = errorFrom([&] { KernelExpression::parse(fault.first); });
            QVERIFY2(message.contains(QRegularExpression(fault.second)), qPrintable(message));
        }
    }

    void termsKeepTheirValuesAndLocksAsOthersComeAndGo() {
        const auto withKernel = [](const Scene& scene, const char* text) {
            return edited(scene, SetParameters{{{"kernel", text}}});
        };
        const Scene one = sceneOf("gp", {{"length_scale", 0.77}, {"fixed", "length_scale"}});
        QCOMPARE(withKernel(one, "rbf + periodic").number("length_scale"), 0.77);
        QCOMPARE(withKernel(one, "matern32").number("length_scale"), 0.77);
        const Scene moved = withKernel(one, "periodic + rbf");
        QCOMPARE(moved.number("length_scale_2"), 0.77);
        QCOMPARE(valueText(moved.value("fixed")), "length_scale_2");
        const Scene twins = sceneOf("gp", {{"kernel", "rbf + rbf"}, {"length_scale", 0.1}, {"length_scale_2", 0.9}});
        const Scene second = edited(twins, RunAction{"remove_term_1"});
        QCOMPARE(second.number("length_scale"), 0.9);
        QVERIFY(!second.has("length_scale_2"));
    }
};

QTEST_APPLESS_MAIN(KernelTest)
#include "kernel_test.moc"
