// Written models: the notation, their densities, and their posteriors against closed forms.

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/inference/written/written_fit.h"
#include "core/live/formula_field.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "support/checks.h"

using namespace credence;

namespace {

/// Each with an argument that depends on a positive parameter t, and others that depend on u, between 0 and 1.
const std::vector<std::string> everyLaw = splitList(
    "normal(u, t); student_t(2 + t, u, t); cauchy(u, t); laplace(u, t); lognormal(u, t); half_normal(t); "
    "half_cauchy(t); "
    "exponential(t); gamma(1 + u, t); inv_gamma(1 + u, t); weibull(1 + u, t); beta(1 + t, 1 + u); uniform(-u, t); "
    "mixture(u, normal(0, t), exponential(t)); bernoulli(u * t / (1 + t)); binomial(7, u * t / (1 + t)); "
    "beta_binomial(7, t, 1 + u); poisson(t); negative_binomial(t, 1 + u); zero_inflated_poisson(u, t); "
    "mixture(u, poisson(t), binomial(7, 0.8))",
    ';');

std::shared_ptr<WrittenModel> modelOf(const std::string& text, std::vector<ModelColumn> columns = {}) {
    ModelRows rows{.columns = std::move(columns)};
    rows.seen = rows.columns.empty() ? 1 : rows.columns.front().values.size();
    rows.positions.resize(rows.seen);
    std::iota(rows.positions.begin(), rows.positions.end(), 0);
    return std::make_shared<WrittenModel>(std::make_shared<ModelNotation>(text), rows);
}

/// A sample of the prior, and the model of the column y that was drawn with it.
std::pair<Vector, std::shared_ptr<WrittenModel>> simulated(const std::string& text, int rows, RandomStream& stream) {
    const auto blank = modelOf(text, {{"y", Numbers(rows)}});
    WrittenPass pass(*blank, true);
    const Vector truth = pass.setSample(Vector::Constant(blank->sampleSize, NAN), &stream, true);
    return {truth, modelOf(text, {{"y", toNumbers(pass.valuesOf(blank->nodesOf(ModelNode::Kind::Observed).front()))}})};
}

bool hasRightGradient(WrittenPass& pass, const Vector& point) {
    Vector gradient;
    Vector unused;
    bool isRight = std::isfinite(pass.logDensity(point, gradient));
    for (Index i = 0; i < point.size(); ++i) {
        const Vector step = 1e-6 * Vector::Unit(point.size(), i);
        isRight = isRight &&
                  near(gradient[i],
                       (pass.logDensity(point + step, unused) - pass.logDensity(point - step, unused)) / 2e-6, 1e-5);
    }
    return isRight;
}

Scene written(const std::string& model, const std::string& table, Parameters values = {}) {
    values["model"] = model;
    return completed(
        {.lab = "model",
         .parameters = values,
         .data = std::make_shared<Dataset>(selectData(parseTable(table, "t.csv"), {}, schema::columns).data)});
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(scene).notices, " "));
}

const std::string counts = "k\n2\n3\n2\n6\n3\n";
const std::string table = "height,g,y\n3,A,1\n1,B,0\n4,A,2.5\n2,B,3\n";

}  // namespace

class ModelTest : public Test {
    Q_OBJECT

private slots:
    void everyDistributionHasTheRightGradient() {
        QCOMPARE(everyLaw.size(), typedDistributions().size() + 2);
        RandomStream stream(1, "gradients");
        for (const std::string& law : everyLaw) {
            const std::string priors = "; t ~ gamma(8, 4); u ~ beta(4, 4)";
            const auto [truth, model] = simulated(joined({"y ~ ", law, priors}, ""), 6, stream);
            WrittenPass pass(*model);
            QVERIFY2(hasRightGradient(pass, pass.coordinatesOf(truth)), law.c_str());
            if (!std::ranges::any_of(model->nodes, &ModelNode::isDiscrete)) {
                const auto hidden =
                    modelOf(joined({"y ~ normal(a, 1); a[row] ~ ", law, priors}, ""), {{"y", {0.3, 1, 2}}});
                WrittenPass other(*hidden);
                other.centring.precision.setConstant(0.7);
                other.centring.pull.setConstant(0.4);
                QVERIFY2(hasRightGradient(other, Vector::LinSpaced(hidden->dimension, 0.2, 0.9)), law.c_str());
            }
        }
    }

    void groupsAndTruncatedScalesHaveTheRightGradient() {
        const auto model = modelOf(
            "y ~ normal(a[g] + b[g] * x + c, s[g]); (a, b, c)[g] ~ multi_normal((m, 0, 1), R, (t, 1, 2)); R ~ lkj(2)\n"
            "s[g] ~ normal(m, t); m ~ normal(1, 1); t ~ cauchy(0, 1)",
            {{"y", {1, 2, 0, 3}}, {"x", {0, 1, 2, 3}}, {"g", {1, 0, 1, 0}, {"A", "B"}}});
        WrittenPass pass(*model);
        QVERIFY(hasRightGradient(pass, Vector::LinSpaced(model->dimension, -0.5, 0.8)));
    }

    /// The posterior's share below the truth is uniform, with the mean 1/2 and the variance 1/12.
    void everyDistributionIsCalibrated() {
        RandomStream stream(1, "calibration");
        for (const std::string& law : everyLaw) {
            Numbers ranks;
            for (int trial = 0; trial < 100; ++trial) {
                const auto [truth, model] = simulated("y ~ " + law + "; t ~ gamma(3, 2); u = 0.6", 8, stream);
                WrittenFit fit(model, {.inference = WrittenInference::Grid});
                fit.finish();
                ranks.push_back((fit.draws().row(0).array() < truth[0]).cast<double>().mean());
            }
            QVERIFY2(near(meanOf(ranks), 0.5, 0.11) && near(sdOf(ranks), std::sqrt(1.0 / 12), 0.05), law.c_str());
        }
    }

    void theDensityOfCountsAddsUpToOneAndGivesTheMean() {
        Numbers all(400);
        std::iota(all.begin(), all.end(), 0);
        for (const TypedDistribution& kind :
             filtered(typedDistributions(), std::mem_fn(&TypedDistribution::isDiscrete))) {
            Numbers values{0};
            for (std::size_t i = 0; i < kind.arguments.size(); ++i) {
                values.push_back(std::array{0.0, 2.5, 0.3, 7.0}.at(static_cast<std::size_t>(kind.domainOf(i))));
            }
            const Numbers arguments(values.begin() + 1, values.end());
            Numbers sums{0, 0};
            for (const double x : filtered(all, [&](double each) { return kind.canGive(arguments, each); })) {
                values.front() = x;
                const double probability = std::exp(kind.density()(values.data()));
                sums = {sums[0] + probability, sums[1] + x * probability};
            }
            QVERIFY2(near(sums, {1, kind.mean(arguments)}, 1e-9), kind.name.c_str());
        }
    }

    void aGridGivesTheConjugateAnswer() {
        const Scene scene = written("k ~ poisson(rate)\nrate ~ gamma(2, 0.5)", counts, {{"loss", "(action - rate)^2"}});
        QVERIFY(near(resultOf(scene, "posterior_mean"), {18 / 5.5}, 1e-6));
        QVERIFY(near(resultOf(scene, "posterior_sd"), {std::sqrt(18) / 5.5}, 1e-6));
        const double evidence = lnGamma(18) - 18 * std::log(5.5) + 2 * std::log(0.5) - std::log(2.0 * 6 * 2 * 720 * 6);
        QVERIFY(near(resultOf(scene, "log_evidence"), {evidence}, 1e-6));
        QVERIFY(near(resultOf(scene, "best_action"), {18 / 5.5}, 1e-3));
    }

    void everyMethodGivesAGaussianPosterior() {
        // The precision is [[5, 10], [10, 31]], and the rows add (6.5, 19) to the precision times the mean.
        for (const char* method : {"grid", "laplace", "vi", "hmc"}) {
            const Scene scene = written("y ~ normal(a + b * height, 1); a ~ normal(0, 1); b ~ normal(0, 1)", table,
                                        {{"inference", method}});
            QVERIFY2(near(resultOf(scene, "posterior_mean"), {11.5 / 55, 30.0 / 55}, 0.05), method);
            QVERIFY2(near(resultOf(scene, "posterior_sd"), {std::sqrt(31.0 / 55), std::sqrt(5.0 / 55)}, 0.05), method);
            const auto run = findLab("model").predicting.start(scene);
            while (run->stage(scene) == Run::Stage::Fitting) {
                run->step(scene);
            }
            QVERIFY2(near(flattened(run->results(scene, Numbers{2}).front().second), {71.5 / 55}, 0.05), method);
        }
    }

    void aScaleIsTruncatedAndACorrelationHasItsPrior() {
        const Scene scene = sceneOf("model", {{"model", "s ~ normal(0, 1); z ~ normal(0, s)"}});
        QVERIFY(near(resultOf(scene, "posterior_mean")[0], std::sqrt(2 / std::numbers::pi), 1e-3));
        QVERIFY(near(resultOf(scene, "log_evidence")[0], 0, 1e-3));
        // Under LKJ(η) in three dimensions, each correlation has the variance 1 / (2η + 2).
        const Scene three =
            sceneOf("model", {{"model", "(a, b, c) ~ multi_normal((0, 0, 0), R, (1, 2, 0.5)); R ~ lkj(2)"}});
        const double sd = std::sqrt(1.0 / 6);
        QVERIFY(near(resultOf(three, "posterior_sd"), {1, 2, 0.5, sd, sd, sd}, 0.06));
    }

    void modesAndInseparableParametersAreReported() {
        const Scene mirrored = written("k ~ normal(a^2, 1); a ~ normal(0, 2)", counts);
        QVERIFY(noticesOf(mirrored).contains("2 modes") && near(resultOf(mirrored, "posterior_mean"), {0}, 1e-3));
        QVERIFY(noticesOf(written("k ~ normal(a + b, 1); a ~ normal(0, 5); b ~ normal(0, 5)", counts))
                    .contains("cannot separate 'a' from 'b'"));
    }

    void aSliderRewritesItsNumberAndNothingElse() {
        const Scene start = sceneOf("model", {{"model", "a ~ normal(−1, 2)  # of 2\nb ~ normal(a - 3, k)\nk = 4"}});
        QVERIFY(rc::check([&] {
            const double mean = *rc::gen::inRange(-500, 500) / 8.0;
            const double shift = *rc::gen::inRange(-500, 500) / 8.0;
            const double scale = *rc::gen::inRange(1, 500) / 8.0;
            const Scene moved = edited(
                start,
                SetParameters{{{"number_a_mean", mean}, {"number_b_number_in_mean", shift}, {"value_k", scale}}});
            const Scene typed = sceneOf("model", {{"model", moved.value("model")}});
            RC_ASSERT(typed.number("number_a_mean") == mean && typed.number("number_b_number_in_mean") == shift);
            RC_ASSERT(typed.number("value_k") == scale && typed.number("number_a_sd") == 2);
            RC_ASSERT(findSpec(findLab("model").parameters(moved), "value_k").slider ==
                      findSpec(findLab("model").parameters(start), "value_k").slider);
        }));
    }

    void anyTextIsAModelOrAClearErrorAndKeepsItsLettersWhenHighlighted() {
        const std::vector<std::string> words =
            splitList("y,a,g,~,=,<-,normal(,mixture(,),[,],`,\",#,\n;,1,-,*,(, ", ',');
        QVERIFY(rc::check([&] {
            const std::string text =
                joined(*rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(words)), "");
            RC_ASSERT(joined(transformed(highlightsOf(text), &Highlight::text), "") == text);
            const QString error = errorFrom([&] { written("a ~ normal(0, 1)\n" + text, table); });
            RC_ASSERT(error.isEmpty() || error.startsWith("Line "));
        }));
    }

    void aFaultNamesItsLineAndItsCause() {
        const std::vector<std::pair<std::string, const char*>> faults{
            {"y ~ normal(a * hieght, 1)", "mean 'height'"},
            {"b = c; c = b + a", "cycle"},
            {"a ~ normal(0, 2)", "defined twice"},
            {"y ~ normal(a)", "2 arguments"},
            {"n ~ poisson(3)", "discrete"},
            {"y ~ poisson(exp(a))", "2.5 at row 3"},
            {"y ~ normal(a, height - 2)", "at row 2"},
            {"y ~ normal(a * g, 1)", "holds text"},
            {"z ~ normal(height, 1)", "z[row]"},
            {"y ~ nromal(a, 1)", "'normal'"},
            {"b = " + std::string(40, '(') + "a" + std::string(40, ')'), "limit"}};
        for (const auto& fault : faults) {
            const QString error = errorFrom([&] { written("a ~ normal(0, 1)\n" + fault.first, table); });
            QVERIFY2(error.startsWith("Line 2") && error.contains(fault.second), qPrintable(error));
        }
    }

    void anObservedUniformBoundsItsEndAndTheBestActionIsFoundFarOut() {
        // The posterior falls as 1 / n⁴ from 60, so its median is 60 times the cube root of 2.
        const Scene tanks = written("serial ~ uniform(0, n); n ~ uniform(0, 1e5)", "serial\n19\n40\n42\n60\n",
                                    {{"loss", "abs(action - n)"}});
        QVERIFY(near(resultOf(tanks, "best_action"), {60 * std::cbrt(2)}, 0.01));
        QVERIFY(reportOf(tanks).metrics.size() == 1);  // the evidence, and no leave-one-out
        QVERIFY(near(resultOf(edited(tanks, SetParameters{{{"action_to", 10.0}}}), "best_action"), {10}, 1e-9));
    }

    void aLevelOfTheSecondColumnAloneGetsAParameter() {
        const Scene games = written("won ~ binomial(10, p); logit(p) = s[home] - s[away]; s[home] ~ normal(0, 1)",
                                    "home,away,won\nA,B,7\nA,C,9\nB,C,7\n");
        const Numbers skills = resultOf(games, "posterior_mean");
        QVERIFY(skills.size() == 3 && skills[0] > 0.5 && near(skills[1], 0, 0.08) && skills[2] < -0.5);
    }

    void noArrowOfTheGraphPassesThroughANode() {
        const Scene scene = written(
            "y ~ normal(v * height / (k + height), s); v ~ normal(10, 5); k ~ lognormal(0, 1); "
            "s ~ exponential(1); half = v / 2",
            table);
        const Panel graph = panelOf(reportOf(scene), "graph");
        std::vector<Point> centres;
        std::vector<Curve> arrows;
        for (const Mark& mark : graph.marks) {
            if (const auto* name = std::get_if<Label>(&mark.shape); name != nullptr && mark.layer == "nodes") {
                centres.push_back({name->x, name->y});
            } else if (mark.layer == "arrows") {
                arrows.push_back(std::get<Curve>(mark.shape));
            }
        }
        QVERIFY(centres.size() == 6 && arrows.size() == 5);
        for (const Curve& arrow : arrows) {
            for (std::size_t i = 1; std::isfinite(arrow.x[i]); ++i) {
                const auto crosses = [&](Point centre) {
                    return std::ranges::any_of(evenGrid({0, 1}, 50), [&](double share) {
                        return std::abs(std::lerp(arrow.x[i - 1], arrow.x[i], share) - centre.x) < 0.4 &&
                               std::abs(std::lerp(arrow.y[i - 1], arrow.y[i], share) - centre.y) < 0.2;
                    });
                };
                QVERIFY(std::ranges::none_of(centres, crosses));
            }
        }
    }

    void letterCaseAndGapsChangeNothing() {
        const std::string model = "y ~ normal(a * height, 1); a ~ normal(0, 1)";
        const Scene other = written(model, "Height;A;Y\n3;1;1\n1;1;0\n5;1;\n4;1;2,5\n2;;3\n");
        QVERIFY(near(resultOf(other, "posterior_mean"), resultOf(written(model, table), "posterior_mean"), 1e-9));
        QVERIFY(noticesOf(other).contains("1 row with a missing value"));
    }

    void aSimulationKeepsTheDataAndRowsArriveOneByOne() {
        const Scene scene = written("k ~ poisson(rate)\nrate ~ gamma(2, 0.5)", counts);
        const Scene simulation = edited(scene, RunAction{"simulate"});
        QVERIFY(resultOf(simulation, "posterior_mean") != resultOf(scene, "posterior_mean"));
        QVERIFY(edited(simulation, RunAction{"observe"}) == scene);
        QVERIFY(near(resultOf(edited(scene, SetParameters{{{"seen", 2.0}}}), "posterior_mean"), {7 / 2.5}, 1e-6));
        QVERIFY(near(resultOf(edited(scene, SetParameters{{{"seen", 0.0}}}), "posterior_mean"), {4}, 1e-4));
    }
};

QTEST_APPLESS_MAIN(ModelTest)
#include "model_test.moc"
