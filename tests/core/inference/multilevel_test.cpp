#include <QTest>

#include "core/inference/multilevel/multilevel_fit.h"
#include "core/math/leave_one_out.h"
#include "core/math/statistics.h"
#include "core/models/distributions/distribution.h"
#include "core/models/sampled.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// Two crossed groups, of which one has three correlated columns.
MultilevelModel crossedModel(const std::shared_ptr<const Family>& family, Index count) {
    MultilevelRows rows{normalMatrix(count, 2, 1),
                        0.1 * normalMatrix(count, 1, 2),
                        Vector(count),
                        {{3, {}, 0.6 * normalMatrix(count, 3, 3)}, {2, {}, Matrix::Ones(count, 1)}}};
    rows.x.col(0).setOnes();
    RandomStream stream(1, "test");
    for (int row = 0; row < count; ++row) {
        rows.groupings[0].level.push_back(row % 3);
        rows.groupings[1].level.push_back(row % 5 / 3);
        rows.y[row] = family->simulate(0.5 * rows.x(row, 1), 0.7, stream);
    }
    const auto shared = std::make_shared<MultilevelRows>(rows);
    return {.rows = shared,
            .fitted = shared,
            .family = family,
            .prior = &priorNamed("student").density,
            .interceptSd = 0.8,
            .priorSd = 0.5,
            .noisePriorSd = 0.6,
            .groupPriorSd = 0.7};
}

/// Non-centred, following the rows, and centred.
std::vector<MultilevelDensity> formsOf(const MultilevelModel& model) {
    std::vector<MultilevelDensity> forms(3, MultilevelDensity(model));
    const Vector pilot = 0.3 * normalMatrix(model.layout.size, 1, 5);
    forms[1].followRows(pilot, model.layout.predictor(*model.fitted, pilot));
    forms[2].centre(pilot);
    return forms;
}

Matrix finalDraws(const MultilevelModel& model, MultilevelFit::Plan plan) {
    MultilevelFit fit(std::make_shared<MultilevelMode>(model), plan);
    fit.finish();
    return fit.draws();
}

/// Irregular, and the same in any language.
double wobble(Index i) {
    const double squared = square(static_cast<double>(i));
    return std::sin(squared * 0.37) + std::sin(squared * 1.13) + std::sin(squared * 0.071);
}

const std::vector<std::shared_ptr<const Family>> allFamilies{
    gaussianFamily(),         familyNamed("student", 3),        familyNamed("poisson"),
    familyNamed("bernoulli"), familyNamed("negative_binomial"), familyNamed("gamma")};

}  // namespace

class MultilevelTest : public Test {
    Q_OBJECT

private slots:
    void theNegativeBinomialIsAGammaMixtureOfPoissons() {
        const auto family = familyNamed("negative_binomial");
        double below = 0;
        for (const double y : {0, 1, 2, 3}) {
            const double mixed = integrate(
                [&](double g) {
                    return std::pow(4.0, 4) / 6 * std::pow(g, 3) * std::exp(-4 * g) * std::pow(2.5 * g, y) *
                           std::exp(-2.5 * g) / std::tgamma(y + 1);
                },
                {0, 15});
            QVERIFY(near(std::exp(family->at(y, std::log(2.5), 0.5).value + family->constant(y, 0.5)), mixed, 1e-9));
            below += mixed;
            QVERIFY(near(family->cdf(y, std::log(2.5), 0.5), below, 1e-9));
        }
    }

    void aTotalIsTheSumOfItsRowsAndSimulationsHaveItsMoments() {
        RandomStream stream(1, "test");
        for (const auto& family :
             concatenated(filtered(allFamilies, [](const auto& each) { return each->isLogConcave(); }),
                          {familyNamed("student", 9)})) {
            const Vector y = toVector(Numbers{family->nearest(0), 1, family->nearest(7), family->nearest(400)});
            const auto byRows = [&](const Vector& at) {
                return y
                    .unaryExpr([&](double each) {
                        return family->at(each, at[0], std::exp(at[1])).value + family->constant(each, std::exp(at[1]));
                    })
                    .sum();
            };
            Vector slopes;
            const double base = family->total(y, Vector::Zero(4), 1, slopes).value;
            const Family::Total total = family->total(y, Vector::Constant(4, 0.8), 0.5, slopes);
            const Vector at = toVector(Numbers{0.8, std::log(0.5)});
            QVERIFY(near(total.value - base, byRows(at) - byRows(Vector::Zero(2)), 1e-9));
            QVERIFY(nearMatrix(toVector(Numbers{slopes.sum(), total.byLogSd}), finiteDifferences(byRows, at), 1e-6));
            const Numbers draws =
                transformed(Numbers(50'000), [&](double /*place*/) { return family->simulate(0.8, 0.5, stream); });
            QVERIFY(near({meanOf(draws), square(sdOf(draws))}, {family->mean(0.8), family->variance(0.8, 0.5)}, 0.03));
        }
    }

    void everyFormHasItsGradient() {
        for (const auto& family : allFamilies) {
            const MultilevelModel model = crossedModel(family, 20);
            for (MultilevelDensity& density : formsOf(model)) {
                const Vector at = 0.5 * normalMatrix(model.layout.size, 1, 7);
                Vector gradient;
                Vector unused;
                density(at, gradient);
                QVERIFY(nearMatrix(gradient,
                                   finiteDifferences([&](const Vector& point) { return density(point, unused); }, at),
                                   1e-6));
            }
        }
    }

    /// With the globals held, a Gaussian model's effects integrate out in closed form.
    void everyFormAndTheReducedRowsIntegrateToTheSameMarginal() {
        MultilevelModel model = crossedModel(gaussianFamily(), 90);
        model.fitted = std::make_shared<MultilevelRows>(model.rows->reduced());
        QVERIFY(model.fitted->y.size() < 50);
        const ParameterLayout& layout = model.layout;
        Vector at = 0.5 * normalMatrix(layout.size, 1, 7);
        const Index locals = layout.size - layout.globals;
        at.tail(locals).setZero();

        Matrix covariance = square(layout.noiseOf(at)) * Matrix::Identity(90, 90);
        double prior = Normal{0, 0.8}.logDensity(at[0]) + priorNamed("student").density.logDensity(at[1], 0.5) +
                       std::log(2.0) + Normal{0, 0.6}.logDensity(std::exp(at[2])) + at[2];
        for (std::size_t g = 0; g < 2; ++g) {
            const auto& grouping = model.rows->groupings[g];
            const Matrix root = grouping.columns * layout.groups[g].factor(at);
            covariance += Matrix::NullaryExpr(90, 90, [&](Index i, Index j) {
                return grouping.level[i] == grouping.level[j] ? root.row(i).dot(root.row(j)) : 0;
            });
            for (const double logarithm : at.segment(layout.groups[g].spreads, layout.groups[g].width)) {
                prior += std::log(2.0) + Normal{0, 0.7}.logDensity(std::exp(logarithm)) + logarithm;
            }
        }
        // LKJ(1) is uniform over the correlation matrices, whose volume for three variables is π²/2.
        const auto correlation = [&](Index i, Index j) {
            return finiteDifferences(
                [&](const Vector& point) {
                    const Matrix root = layout.groups[0].factor(point);
                    return root.row(i).normalized().dot(root.row(j).normalized());
                },
                at)[layout.groups[0].correlation(i, j)];
        };
        prior += std::log(correlation(1, 0) * correlation(2, 0) * correlation(2, 1) * 2 / square(M_PI));
        const double expected =
            prior +
            PlainInverse(covariance).logDensity(model.rows->y - model.rows->offset - model.rows->x * at.head(2));

        for (MultilevelDensity& density : formsOf(model)) {
            Vector slope;
            Vector moved;
            const double value = density(at, slope);
            Matrix curvature(locals, locals);
            for (Index j = 0; j < locals; ++j) {
                density(at + Vector::Unit(layout.size, layout.globals + j), moved);
                curvature.col(j) = (slope - moved).tail(locals);
            }
            const PlainInverse inverse(curvature);
            QVERIFY(near(value + 0.5 * (slope.tail(locals).dot(inverse.inverse * slope.tail(locals)) -
                                        inverse.logDeterminant + logTwoPi * static_cast<double>(locals)),
                         expected, 1e-8));
        }
    }

    /// Simulation-based calibration of every global parameter and one effect, pooled over the likelihoods.
    void nutsIsCalibrated() {
        RandomStream stream(2, "test");
        constexpr int worlds = 150;
        Matrix counts = Matrix::Zero(5, 10);
        for (int world = 0; world < worlds; ++world) {
            MultilevelModel model = crossedModel(allFamilies[world % 5], 12);
            model.prior = &gaussianPrior();
            const Vector truth = model.priorDraw(stream);
            MultilevelRows rows = *model.rows;
            rows.y = model.layout.predictor(rows, truth).unaryExpr([&](double f) {
                return model.family->simulate(f, model.layout.noiseOf(truth), stream);
            });
            model.rows = model.fitted = std::make_shared<MultilevelRows>(rows);
            const Matrix draws = finalDraws(model, {.samples = 30, .seed = 1U + world});
            for (Index i = 0; i < counts.cols(); ++i) {
                ++counts((draws(i, Eigen::seqN(29, 4, 30)).array() < truth[i]).count(), i);
            }
        }
        // χ² on 4 degrees of freedom passes this once in 5,000.
        QVERIFY((counts.array() - worlds / 5.0).square().colwise().sum().maxCoeff() / (worlds / 5.0) < 22);
    }

    void theApproximationsAreCloseWhereThereAreManyRows() {
        for (const auto& family : allFamilies) {
            MultilevelRows rows = *crossedModel(family, 400).rows;
            rows.groupings.clear();
            const auto shared = std::make_shared<MultilevelRows>(rows);
            const MultilevelModel model{shared, shared, family};
            const WeightBelief exact = momentsOf(finalDraws(model, {.samples = 500}).topRows(2));
            for (const Inference inference : {Inference::Laplace, Inference::Vi}) {
                const WeightBelief rough = momentsOf(finalDraws(model, {inference}).topRows(2));
                const Vector sds = exact.root.rowwise().norm();
                QVERIFY(nearMatrix((rough.mean - exact.mean).cwiseQuotient(sds), Vector::Zero(2), 0.15));
                QVERIFY(nearMatrix(rough.root.rowwise().norm().cwiseQuotient(sds), Vector::Ones(2), 0.1));
            }
        }
    }

    /// The figures are those of ArviZ 0.23.
    void diagnosticsAreThoseOfArviz() {
        const std::map<double, Numbers> cases{{0.8, {1.0225699875300258, 99.68050947356386, 300.6623374684081}},
                                              {-0.4, {1.0009159013166755, 2727.722540679622, 1298.1178105459023}},
                                              {0.3, {1.0234359642456372, 622.9056193650255, 702.2208582190094}}};
        for (const auto& [memory, expected] : cases) {
            Matrix draws(300, 4);
            for (Index chain = 0; chain < 4; ++chain) {
                double value = 0;
                for (Index draw = 0; draw < 300; ++draw) {
                    value = memory * value + wobble(300 * chain + draw);
                    draws(draw, chain) = memory == 0.3 ? static_cast<double>(1 + chain) * std::pow(value, 3)
                                                       : value + 0.1 * static_cast<double>(chain);
                }
            }
            const RankDiagnostics found(draws);
            QVERIFY(near(found.rHat, expected[0], 1e-9) &&
                    near({found.bulkEss, found.tailEss}, {expected[1], expected[2]}, 1e-6));
        }
        for (const auto& [far, density, shape] : {std::array{0.5, -0.4007204651619034, -0.024419496785663124},
                                                  {3.0, -6.525659411600486, 0.388256045310322},
                                                  {6.0, -23.51764155297829, 0.9654966103215451}}) {
            const LeftOut found = leaveOneOut(
                Vector::NullaryExpr(1000, [y = far](Index i) { return -0.5 * square(y - 0.5 * wobble(i)); }));
            QVERIFY(near({found.logDensity, found.tailShape}, {density, shape}, 1e-8));
        }
    }
};

QTEST_APPLESS_MAIN(MultilevelTest)
#include "multilevel_test.moc"
