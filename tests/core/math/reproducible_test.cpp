#include "core/math/reproducible.h"

#include <rapidcheck.h>

#include "core/base/random.h"
#include "core/models/network/layer_products_of.h"
#include "support/checks.h"

using namespace credence;

class ReproducibleTest : public Test {
    Q_OBJECT

    using Floats = Eigen::VectorXf;

    static double worstRelativeError(const Floats& at, const Floats& values, double (*exact)(double)) {
        double worst = 0;
        for (Index i = 0; i < at.size(); ++i) {
            const double expected = exact(at[i]);
            worst = std::max(worst, std::abs(values[i] - expected) / std::max(std::abs(expected), 1e-300));
        }
        return worst;
    }

    static Floats normals(Index count, std::uint64_t seed) {
        Floats values(count);
        RandomStream(seed, "test").fillWithNormals(std::span(values.data(), count));
        return values;
    }

private slots:
    void theFunctionsAgreeWithTheStandardLibrary() {
        const Floats wide = Floats::LinSpaced(20'001, -80, 80);
        const Floats narrow = wide / 16;
        const auto errorOf = [](Floats at, void (*function)(Eigen::Ref<Floats>), double (*exact)(double)) {
            const Floats before = at;
            function(at);
            return worstRelativeError(before, at, exact);
        };
        for (const Floats& at : {wide, narrow}) {
            QVERIFY(errorOf(at, reproducible::exp, std::exp) < 1e-6);
            QVERIFY(errorOf(at.array().exp(), reproducible::log, std::log) < 1e-6);
            QVERIFY(errorOf(at, reproducible::softplus, [](double x) { return std::log1p(std::exp(x)); }) < 1e-6);
        }
        Floats values = narrow;
        Floats slopes(values.size());
        reproducible::erf(values, slopes);
        QVERIFY(worstRelativeError(narrow, values, std::erf) < 1e-6);
        QVERIFY(worstRelativeError(narrow, slopes,
                                   [](double x) { return 2 * std::numbers::inv_sqrtpi * std::exp(-x * x); }) < 1e-5);
    }

    void aSumDoesNotDependOnWhereItsValuesLie() {
        QVERIFY(rc::check([] {
            const Floats values = normals(*rc::gen::inRange(0, 200), *rc::gen::arbitrary<std::uint32_t>());
            Floats shifted(values.size() + *rc::gen::inRange(1, 16));
            shifted.tail(values.size()) = values;
            const double sum = reproducible::sum(values.array());
            RC_ASSERT(sum == reproducible::sum(shifted.tail(values.size()).array()));
            RC_ASSERT(std::abs(sum - values.cast<double>().sum()) < 1e-4);
        }));
    }

    /// Against the loops for WebAssembly's registers, which have four lanes and no FMA.
    void thisProcessorsLayersGiveTheBitsOfTheNarrowest() {
        QVERIFY(rc::check([] {
            const Index inputs = *rc::gen::inRange(1, 40);
            const Index outputs = *rc::gen::inRange(1, 40);
            const Index rows = batchMultiple * *rc::gen::inRange(1, 17);
            const auto passWith = [&](const LayerLoops& loops) {
                Floats from = normals(batchStride * inputs, 1);
                Floats weights = normals(inputs * outputs, 2);
                Floats to = Floats::Zero(batchStride * outputs);
                Floats derivatives = to;
                loops.multiply({from.data(), inputs}, weights.data(), 1, inputs, {to.data(), outputs}, nullptr, rows);
                loops.tanh({to.data(), outputs}, derivatives.data(), rows);
                loops.addGradient({from.data(), inputs}, {derivatives.data(), outputs}, weights.data(), rows);
                return weights;
            };
            const bool same = passWith(layerLoops()) == passWith(LayerLoopsOf<16, ReproducibleTest>::loops());
            RC_ASSERT(same);
        }));
    }
};

QTEST_APPLESS_MAIN(ReproducibleTest)
#include "reproducible_test.moc"
