#include <QTest>

#include "core/engine/editing.h"
#include "core/math/distributions.h"
#include "core/math/leave_one_out.h"
#include "core/math/statistics.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// y = 3 + 2x + noise, and with `later` a slope that is 1 higher in group b.
std::string lineTable(Index rows, double shift = 0, double unit = 1, double later = 0) {
    const Matrix normals = normalMatrix(rows, 2, 1);
    std::string text = "x,g,y\n";
    for (Index row = 0; row < rows; ++row) {
        text += fmt::format(
            "{},{},{}\n", shift + normals(row, 0), row % 2 == 0 ? "a" : "b",
            unit * (3 + (2 + later * static_cast<double>(row % 2)) * normals(row, 0) + 0.5 * normals(row, 1)));
    }
    return text;
}

/// Six workers on three machines, three times each. Workers differ far more than repeats do.
std::string nestedTable() {
    RandomStream stream(1, "nested");
    std::string text = "worker,machine,y\n";
    for (int worker = 0; worker < 6; ++worker) {
        const double skill = 5 * stream.normal();
        for (int machine = 0; machine < 3; ++machine) {
            const double mean = skill + 4 * machine + 4 * stream.normal();
            for (int repeat = 0; repeat < 3; ++repeat) {
                text += fmt::format("w{},m{},{}\n", worker, machine, mean + stream.normal());
            }
        }
    }
    return text;
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(scene).notices, " "));
}

}  // namespace

class GlmTest : public Test {
    Q_OBJECT

private slots:
    void theHorseshoeMixesWhereMostCoefficientsAreZero() {
        const Matrix normals = normalMatrix(100, 11, 1);
        std::string text = "a,b,c,d,e,f,g,h,i,j,y\n";
        for (const auto& row : normals.rowwise()) {
            for (const double cell : row.head(10)) {
                text += fmt::format("{},", cell);
            }
            text += fmt::format("{}\n", row[0] + row[10]);
        }
        const Scene scene = sceneWithTable(
            "glm", text,
            {{"model", "y ~ a + b + c + d + e + f + g + h + i + j"}, {"prior", "horseshoe"}, {"prior_sd", 0.3}});
        QVERIFY(resultOf(scene, "ess").front() > 400);
    }

    /// Given the noise, all is Gaussian, so one integral over it gives everything.
    void aLineHasThePosteriorTheEvidenceAndTheLeaveOneOutOfQuadrature() {
        const Scene scene = sceneWithTable("glm", lineTable(25),
                                           {{"model", "y ~ x"},
                                            {"standardize", false},
                                            {"prior_sd", 1.5},
                                            {"intercept_sd", 1.5},
                                            {"noise_prior_sd", 2.0}});
        Matrix x = Matrix::Ones(25, 2);
        x.col(1) = toVector(scene.data->x());
        const Vector y = toVector(scene.data->y());
        const auto integral = [&](Index left, const std::function<double(double, const Vector&)>& of) {
            std::vector<Index> rows(25);
            std::iota(rows.begin(), rows.end(), 0);
            std::erase(rows, left);
            const Matrix kept = x(rows, everything);
            return integrate(
                [&](double sd) {
                    const PlainInverse inverse(2.25 * kept * kept.transpose() +
                                               square(sd) * Matrix::Identity(kept.rows(), kept.rows()));
                    return 2 * Normal{0, 2}.density(sd) * std::exp(inverse.logDensity(y(rows))) *
                           of(sd, 2.25 * kept.transpose() * inverse.inverse * y(rows));
                },
                {0.1, 2}, 100);
        };
        const auto one = [](double /*sd*/, const Vector& /*mean*/) { return 1.0; };
        const double evidence = integral(-1, one);
        double leftOut = 0;
        for (Index row = 0; row < 25; ++row) {
            leftOut += std::log(evidence / integral(row, one));
        }
        QVERIFY(near(resultOf(scene, "coefficient_mean")[1],
                     integral(-1, [](double /*sd*/, const Vector& mean) { return mean[1]; }) / evidence, 0.004));
        QVERIFY(near(resultOf(scene, "noise_sd_mean")[0],
                     integral(-1, [](double sd, const Vector& /*mean*/) { return sd; }) / evidence, 0.006));
        QVERIFY(near(resultOf(scene, "elpd_loo")[0] - leftOut, 0, 0.25));
        QVERIFY(near(
            resultOf(edited(scene, SetParameters{{{"inference", "laplace"}}}), "log_evidence")[0] - std::log(evidence),
            0, 0.1));
        QVERIFY(near(resultOf(edited(scene, SetParameters{{{"inference", "vi"}}}), "elbo")[0] - std::log(evidence),
                     -0.05, 0.08));
    }

    void theDefaultPriorsAreWeakAtAnyScaleEvenForAnInteractionWithAYear() {
        for (const bool standardize : {true, false}) {
            for (const double unit : {1e-6, 1.0, 1e7}) {
                const Scene scene =
                    sceneWithTable("glm", lineTable(200, standardize ? 2000 : 0, unit, 1),
                                   {{"model", "y ~ x * g"}, {"standardize", standardize}, {"samples", 300.0}});
                const Numbers means = resultOf(scene, "coefficient_mean");
                QVERIFY(near({means[1] / unit, means[3] / unit, resultOf(scene, "noise_sd_mean")[0] / unit},
                             {2, 1, 0.5}, 0.12));
            }
        }
    }

    void theDefaultPriorLeavesTheSlopesOfCorrelatedInputsAtLeastSquares() {
        const Matrix normals = normalMatrix(40, 3, 2);
        Matrix x = Matrix::Ones(40, 3);
        x.col(1) = 15 * normals.col(0).array() + 80;
        x.col(2) = x.col(1) + normals.col(1);
        const Vector y = normals.col(1) + normals.col(2);
        std::string text = "before,after,y\n";
        for (Index row = 0; row < 40; ++row) {
            text += fmt::format("{},{},{}\n", x(row, 1), x(row, 2), y[row]);
        }
        const Vector slopes = PlainInverse(x.transpose() * x).inverse * x.transpose() * y;
        for (const bool standardize : {true, false}) {
            const Scene scene =
                sceneWithTable("glm", text, {{"model", "y ~ before + after"}, {"standardize", standardize}});
            QVERIFY(near(resultOf(scene, "coefficient_mean")[2], slopes[2], 0.03));
        }
        const Scene narrow = sceneWithTable("glm", text, {{"model", "y ~ before + after"}, {"prior_sd", 2.5}});
        QCOMPARE(completed(sceneFromText(sceneToText(narrow))).number("prior_sd"), 2.5);
        QVERIFY(resultOf(narrow, "coefficient_mean")[2] < 0.8 * slopes[2]);
    }

    void theDefaultPriorAllowsALargeSpreadOfRates() {
        const Numbers logRates{-1, 0, 1, 3, 5, 7, 8, 9};
        RandomStream stream(1, "counts");
        std::string text = "g,y\n";
        for (std::size_t row = 0; row < 80; ++row) {
            text += fmt::format("g{},{}\n", row % 8, stream.poisson(std::exp(logRates[row % 8])));
        }
        const Scene scene = sceneWithTable("glm", text, {{"model", "y ~ (1 | g)"}, {"likelihood", "poisson"}});
        QVERIFY(near(resultOf(scene, "group_sd_mean")[0] / sdOf(logRates), 1.05, 0.2));
    }

    void nestedGroupsConvergeByThemselvesAndSaySo() {
        for (const double seed : {1, 2, 3}) {
            const Scene scene =
                sceneWithTable("glm", nestedTable(), {{"model", "y ~ machine + (1 | worker/machine)"}, {"seed", seed}});
            QVERIFY(resultOf(scene, "divergences")[0] <= 4 && resultOf(scene, "ess")[0] > 400);
        }
        const Report report = reportOf(sceneWithTable("glm", lineTable(50), {{"model", "y ~ x"}}));
        QCOMPARE(panelOf(report, "coefficients").readout, "The chains converged");
        QVERIFY(report.notices.empty());
    }

    void chainsRunLongerOnlyUntilSamplesIsSet() {
        const Scene exact = sceneWithTable("glm", lineTable(50), {{"model", "y ~ x"}, {"samples", 40.0}});
        QCOMPARE(resultOf(exact, "samples_used"), Numbers{40});
        const Scene adaptive = edited(exact, SetParameters{{{"estimated", "samples"}}});
        QVERIFY(resultOf(adaptive, "samples_used")[0] > 40 && resultOf(adaptive, "ess")[0] > 400);
        // 160 draws allow a Pareto k of 1 − 1/2.204.
        QVERIFY(near({paretoShapeLimit(160), paretoShapeLimit(4000)}, {0.546, 0.7}, 1e-3));
    }

    void zerosAndOnesAreYesOrNoUnlessTheUserChoosesOtherwise() {
        const Scene scene = sceneWithTable("glm", "x,z,y\n1,2,0\n2,1,1\n3,5,0\n5,3,1\n", {{"model", "y ~ x"}});
        QVERIFY(scene.value("likelihood") == Value("bernoulli"));
        QVERIFY(edited(scene, SetParameters{{{"model", "z ~ x"}}}).value("likelihood") == Value("gaussian"));
        const Scene linear = edited(scene, SetParameters{{{"likelihood", "gaussian"}}});
        QVERIFY(edited(linear, SetParameters{{{"model", "y ~ z"}}}).value("likelihood") == Value("gaussian"));
    }

    void countsThatScatterTooMuchContradictThePoissonBand() {
        RandomStream stream(1, "counts");
        std::string text = "x,y\n";
        for (int row = 0; row < 150; ++row) {
            text += fmt::format("{},{}\n", stream.normal(), stream.poisson(10 * stream.gamma(2)));
        }
        for (const char* inference : {"hmc", "laplace"}) {
            const Scene scene =
                sceneWithTable("glm", text, {{"model", "y ~ x"}, {"likelihood", "poisson"}, {"inference", inference}});
            QVERIFY(QString::fromStdString(shapeOf<Label>(reportOf(scene), "effects", "alarm").text)
                        .contains("too narrow"));
            QVERIFY(!noticesOf(edited(scene, SetParameters{{{"likelihood", "negative_binomial"}}})).contains("band"));
        }
    }

    void aSavedFormulaWithATermCrossedWithItselfStillOpens() {
        const Scene scene = sceneWithTable("glm", lineTable(20), {{"model", "y ~ g + x"}});
        const std::string older = replaced(sceneToText(scene), "format = 4", "format = 3");
        QVERIFY(sceneFromText(replaced(older, "y ~ g + x", "y ~ g + x:x"), completed) == scene);
    }

    void smallGroupsArePooledMost() {
        const Report report = reportOf(sceneOf("glm"));
        const Numbers alone = shapeOf<Points>(report, "pooling", "none").y;
        const Numbers pooled = shapeOf<Points>(report, "pooling", "partial").y;
        const auto kept = [&](Index first) {
            return toVector(pooled).segment(first, 4).norm() / toVector(alone).segment(first, 4).norm();
        };
        QVERIFY(kept(0) < 0.75 && kept(8) > 0.8 && kept(8) < 1);
    }

    void centredEffectsShowTheFunnelThatTheOtherFormsAvoid() {
        const Scene slopes = sceneOf("glm", {{"model", "score ~ hours + (1 + hours | school)"}});
        const Scene centred = edited(slopes, SetParameters{{{"parameterisation", "centred"}}});
        QVERIFY(resultOf(centred, "ess")[0] < resultOf(slopes, "ess")[0] / 4);
        QVERIFY(noticesOf(centred).contains("adaptive"));
        QCOMPARE(shapeOf<Points>(reportOf(centred), "pairs", "divergences").x.size(),
                 static_cast<std::size_t>(resultOf(centred, "divergences")[0]));
        QVERIFY(near(resultOf(edited(slopes, SetParameters{{{"parameterisation", "non_centred"}}}), "group_sd_mean"),
                     resultOf(slopes, "group_sd_mean"), 0.06));
    }

    void pinningComparesTwoModelsOfTheSameRows() {
        const Scene plain = sceneOf("glm", {{"model", "score ~ (1 | school)"}});
        const Scene better =
            edited(edited(plain, SetPinned{true}), SetParameters{{{"model", "score ~ hours + (1 | school)"}}});
        const std::vector<Metric> metrics = reportOf(better).metrics;
        const auto difference = std::ranges::find(metrics, "Minus pinned", &Metric::label);
        QVERIFY(difference != metrics.end() &&
                near(difference->value, resultOf(better, "elpd_loo")[0] - resultOf(plain, "elpd_loo")[0], 1e-9));
        QVERIFY(difference->value > 2 * (difference + 1)->value);
        QVERIFY(noticesOf(edited(better, SetParameters{{{"model", "log(score) ~ hours"}}})).contains("cannot compare"));
    }

    void aNewLevelIsDrawnFromItsPopulation() {
        const Scene scene = sceneOf("glm");
        const std::vector<Numbers> rows = predictionsFor(scene, "school,hours\nL,0\nelsewhere,0\n");
        const double spread = resultOf(scene, "group_sd_mean")[0];
        QVERIFY(near(rows[1][2], resultOf(scene, "coefficient_mean")[0], 0.01));
        QVERIFY(near(rows[1][3] / std::hypot(spread, resultOf(scene, "coefficient_sd")[0]), 1.03, 0.06) &&
                rows[0][3] < rows[1][3] / 2);
        QVERIFY(near(rows[0][4], std::hypot(rows[0][3], resultOf(scene, "noise_sd_mean")[0]), 0.01) &&
                near((rows[0][6] - rows[0][5]) / rows[0][4], 3.92, 0.03));
    }

    void aRowThatTheFormulaCannotTakeKeepsItsPlace() {
        const std::vector<Numbers> rows = predictionsFor(
            sceneOf("glm", {{"dataset", "penguins"}, {"model", "body_mass_g ~ log(bill_depth_mm) + factor(year)"}}),
            "year,bill_depth_mm\n2007,17\n1999,17\n2008,0\n2009,17\n");
        QCOMPARE(transformed(rows, &Numbers::size), (std::vector<std::size_t>{7, 2, 2, 7}));
    }

    void awkwardTablesGetANoticeAndAFiniteAnswer() {
        const std::string text =
            "x,twice,same,one,id,yes,y\n1,2,5,a,p,0,1.2\n2,4,5,a,q,0,0.7\n3,6,5,a,r,0,3.5\n4,8,5,a,s,1,3.1\n5,10,5,a,t,"
            "1,5.9\n6,12,5,a,u,1,NA\n";
        const std::vector<std::array<std::string, 3>> cases{{"y ~ x + twice", "gaussian", "collinear"},
                                                            {"y ~ same", "gaussian", "same in every row"},
                                                            {"y ~ x + one", "student", "only one level"},
                                                            {"y ~ (1 | id)", "gaussian", "one row"},
                                                            {"yes ~ x", "bernoulli", "separate"},
                                                            {"y ~ x", "gaussian", "1 row with a missing value"},
                                                            {"twice ~ x", "gaussian", "exactly"},
                                                            {"y ~ x * id", "gaussian", "more coefficients than rows"},
                                                            {"I(0 * x) ~ x", "negative_binomial", "same in every row"}};
        for (const auto& [model, likelihood, words] : cases) {
            for (const char* inference : {"laplace", "vi", "hmc"}) {
                const Scene scene = sceneWithTable(
                    "glm", text,
                    {{"model", model}, {"likelihood", likelihood}, {"inference", inference}, {"samples", 100.0}});
                QVERIFY2(noticesOf(withAllPanels(scene)).contains(words.c_str()), (model + inference).c_str());
                QVERIFY2(toVector(resultOf(scene, "coefficient_sd")).allFinite(), model.c_str());
            }
        }
    }

    void gapsSurviveSavingAndStayOutOfOtherLabs() {
        const Scene scene = sceneOf("glm", {{"dataset", "penguins"}});
        QCOMPARE(scene.data->size(), 344U);
        QCOMPARE(resultOf(scene, "rows"), Numbers{342});
        QVERIFY(completed(sceneFromText(sceneToText(scene))) == scene);
        QCOMPARE(edited(sceneOf("evaluate"), CopyData{scene}).data->size(), 333U);
    }
};

QTEST_APPLESS_MAIN(GlmTest)
#include "glm_test.moc"
