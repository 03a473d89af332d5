#include <QTest>

#include <rapidcheck.h>

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/engine/editing.h"
#include "core/inference/networks/trainer.h"
#include "core/math/distributions.h"
#include "core/models/network/condensed_rows.h"
#include "core/models/network/layer_products_of.h"
#include "core/models/network/wide_limit.h"
#include "support/matrices.h"

using namespace credence;

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define COUNTS_ALLOCATIONS
static thread_local int allocations = 0;
extern "C" void* __libc_malloc(std::size_t size);
extern "C" void* malloc(std::size_t size) {
    ++allocations;
    return __libc_malloc(size);
}
#endif

namespace {

using Kind = Likelihood::Kind;
const std::vector<Kind> likelihoods{Kind::FixedNoise, Kind::LearnedNoise, Kind::InputDependentNoise, Kind::Categorical};

/// Three inputs, and two targets or classes.
NetworkProblem problemWith(Kind kind, Activation activation, std::uint64_t seed, Index rows = 11) {
    const Likelihood likelihood{kind, 2, 0.8};
    const Architecture architecture = likelihood.architecture(3, {4, 3}, activation);
    const MatrixF y = kind == Kind::Categorical ? MatrixF((normalMatrix(rows, 1, seed).array() > 0).cast<float>())
                                                : normalMatrix(rows, 2, seed).cast<float>();
    return {architecture, likelihood, NetworkProblem::priorSds(architecture, 1.5, true),
            normalMatrix(rows, 3, seed).cast<float>(), y};
}

/// To the accuracy that single precision allows: a difference of two losses is blurred in proportion to their size.
bool matchesDifferences(const VectorF& gradient, const std::function<double(const VectorF&)>& loss, const VectorF& at) {
    const Vector expected =
        finiteDifferences([&](const Vector& point) { return loss(point.cast<float>()); }, at.cast<double>(), 1e-3);
    const Eigen::ArrayXd errors =
        (gradient.cast<double>() - expected).array().abs() / (1 + expected.array().abs() + 0.02 * std::abs(loss(at)));
    return (errors > 5e-3).count() == 0;
}

Scene straightLine(const std::string& method, const Parameters& more = {}) {
    const Scene scene = sceneOf("bnn", {{"method", method},
                                        {"hidden", "none"},
                                        {"weight_decay", true},
                                        {"standardize", false},
                                        {"prior_sd", 0.7},
                                        {"noise_sd", 0.4},
                                        {"dataset", "line"}});
    return edited(scene, SetParameters{more});
}

}  // namespace

class NetworkTest : public Test {
    Q_OBJECT

private slots:
    void tanhEqualsTheLibrarysAndStaysWithinOne() {
        VectorF values(batchStride);
        VectorF derivatives(batchStride);
        for (int step = -2000; step <= 400; ++step) {
            const VectorF x = std::pow(10.0F, static_cast<float>(step) / 100) * VectorF::LinSpaced(batchStride, -1, 1);
            values = x;
            layerLoops().tanh({values.data(), 1}, derivatives.data(), batchStride);
            for (Index i = 0; i < batchStride; ++i) {
                const double exact = std::tanh(double{x[i]});
                QVERIFY(std::abs(values[i] - exact) <= 4e-7 * std::abs(exact) && std::abs(values[i]) <= 1);
                QVERIFY(std::abs(derivatives[i] - (1 - exact * exact)) < 1e-6);
            }
        }
    }

    void aLayersLoopsEqualProductsAndWideRegistersChangeNoBit() {
        struct Here;
        QVERIFY(rc::check([](std::uint16_t seed) {
            RandomStream stream(seed, "test");
            const auto upTo = [&](int most) { return 1 + static_cast<Index>(most * stream.uniform()); };
            const auto normals = [&](Index height, Index width) {
                MatrixF drawn(height, width);
                stream.fillWithNormals(std::span(drawn.data(), drawn.size()));
                return drawn;
            };
            const Index rows = batchMultiple * upTo(16);
            MatrixF values = normals(batchStride, upTo(20));
            MatrixF slopes = normals(batchStride, upTo(20));
            const MatrixF weights = normals(values.cols(), slopes.cols());
            const auto resultsOf = [&](const LayerLoops& loops) {
                MatrixF next = slopes;
                MatrixF gradient = weights;
                loops.multiply({values.data(), values.cols()}, weights.data(), 1, weights.rows(),
                               {next.data(), next.cols()}, slopes.data(), rows);
                loops.addGradient({values.data(), values.cols()}, {slopes.data(), slopes.cols()}, gradient.data(),
                                  rows);
                return std::pair(MatrixF(next.topRows(rows)), gradient);
            };
            const auto [next, gradient] = resultsOf(layerLoops());
            RC_ASSERT(
                (next - (values.topRows(rows) * weights).cwiseProduct(slopes.topRows(rows))).cwiseAbs().maxCoeff() <
                1e-4F);
            RC_ASSERT(
                (gradient - weights - values.topRows(rows).transpose() * slopes.topRows(rows)).cwiseAbs().maxCoeff() <
                1e-4F);
            RC_ASSERT(resultsOf(LayerLoopsOf<64, Here>::loops()) == resultsOf(LayerLoopsOf<32, Here>::loops()));
        }));
    }

    void normalsInBulkEqualThoseDrawnSingly() {
        RandomStream bulk(3, "test");
        RandomStream single(3, "test");
        std::vector<float> values(5000);
        bulk.fillWithNormals(values);
        QVERIFY(std::ranges::all_of(values, [&](float value) { return value == static_cast<float>(single.normal()); }));
        QCOMPARE(bulk.uniform(), single.uniform());
    }
    void forwardEqualsAPlainLoop() {
        const std::map<Activation, double (*)(double)> functions{
            {Activation::Tanh, [](double u) { return std::tanh(u); }},
            {Activation::Erf, [](double u) { return std::erf(u); }},
            {Activation::Relu, [](double u) { return std::max(u, 0.0); }}};
        for (const auto& [activation, phi] : functions) {
            const VectorF w = (VectorF(7) << 0.5, 1, -2, 0.3, 1.5, -0.7, 0.2).finished();
            QVERIFY(near(Network({{1, 2, 1}, activation}).forward(w, MatrixF::Constant(1, 1, 0.4F))(0, 0),
                         1.5 * phi(1.2) - 0.7 * phi(-0.5) + 0.2, 1e-6));
        }
    }

    void everyLossGradientEqualsFiniteDifferences() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const NetworkProblem problem =
                problemWith(likelihoods[seed % 4], seed % 3 == 0 ? Activation::Erf : Activation::Tanh, seed);
            for (const Method& kind : networkMethods()) {
                const auto method = kind.algorithm.make(
                    problem, {.seed = seed, .steps = 9, .batchSize = 4, .samples = 10, .watchedInputs = problem.x});
                auto* trainer = dynamic_cast<Trainer*>(method.get());
                if (trainer == nullptr) {
                    continue;  // ensembles and NUTS are made of the MAP loss
                }
                const VectorF at = 0.5 * normalMatrix(trainer->parameters().size(), 1, seed).cast<float>();
                VectorF gradient = VectorF::Zero(at.size());
                VectorF unused = gradient;
                trainer->lossAt(at, 5, gradient);
                RC_ASSERT(matchesDifferences(
                    gradient, [&](const VectorF& point) { return trainer->lossAt(point, 5, unused).total(); }, at));
            }
        }));
    }

    void reluAndAdversarialGradientsEqualFiniteDifferences() {
        // Fixed cases, since both have kinks that a random step could cross.
        for (const auto& [activation, adversarial] : {std::pair{Activation::Relu, 0.0}, {Activation::Tanh, 0.01}}) {
            const NetworkProblem problem = problemWith(Kind::InputDependentNoise, activation, 2, 4);
            const VectorF at = normalMatrix(problem.priorSd.size(), 1, 3).cast<float>() / 2;
            VectorF gradient = VectorF::Zero(at.size());
            VectorF unused = gradient;
            DataLoss loss(problem, adversarial);
            QVERIFY(loss(at, {0, 4}, 1, gradient) >= DataLoss(problem)(at, {0, 4}, 1, unused) + adversarial);
            QVERIFY(
                matchesDifferences(gradient, [&](const VectorF& point) { return loss(point, {0, 4}, 1, unused); }, at));
        }
    }

    void masksKeepEachWeightsMean() {
        for (const char* name : {"dropout", "dropconnect"}) {
            const auto method =
                findMethod(networkMethods(), name)
                    .algorithm.make(problemWith(Kind::FixedNoise, Activation::Tanh, 1), {.dropRate = 0.4});
            const Vector weights = dynamic_cast<Trainer&>(*method).parameters().cast<double>();
            QVERIFY2(nearMatrix(method->belief(20'000).mean().cast<double>(), weights, 0.03), name);
        }
    }

    void batchesAverageToTheWholeLoss() {
        const NetworkProblem problem = problemWith(Kind::LearnedNoise, Activation::Tanh, 1, 300);
        const VectorF at = normalMatrix(problem.priorSd.size(), 1, 3).cast<float>();
        VectorF unused = VectorF::Zero(at.size());
        DataLoss loss(problem);
        QVERIFY(near((loss(at, {250, 150}, 1, unused) + loss(at, {100, 150}, 1, unused)) / 2,
                     loss(at, {0, 300}, 1, unused), 1e-6));
    }

    void jacobiansAndTheFisherAreRight() {
        const NetworkProblem problem = problemWith(Kind::Categorical, Activation::Tanh, 1);
        const VectorF at = normalMatrix(problem.priorSd.size(), 1, 3).cast<float>();
        Network network(problem.architecture);
        const MatrixF logits = network.forward(at, problem.x);
        double information = 0;
        for (const Index part : {0, 1}) {
            problem.likelihood.fisherRoot(logits, part, network.outputSlopes());
            information += square(network.outputSlopes()(6, 0));
        }
        const double p = 1 / (1 + std::exp(logits(6, 1) - logits(6, 0)));
        QVERIFY(near(information, p * (1 - p), 1e-6));
        network.outputSlopes().setZero().col(1).setOnes();
        const VectorF jacobian = network.rowGradients(at).row(6);
        QVERIFY(matchesDifferences(
            jacobian, [&](const VectorF& point) { return network.forward(point, problem.x)(6, 1); }, at));
    }

    void aTrainingStepAllocatesNothing() {
#ifdef COUNTS_ALLOCATIONS
        for (const char* name : {"map", "bbb", "dropout", "dropconnect"}) {
            for (const Kind kind : likelihoods) {
                const auto method =
                    findMethod(networkMethods(), name).algorithm.make(problemWith(kind, Activation::Tanh, 1, 200), {});
                const int before = allocations;
                method->advanceTo(5);
                QVERIFY(before > 0);
                QCOMPARE(allocations, before);
            }
        }
#else
        QSKIP("Allocations cannot be counted in this build.");
#endif
    }

    void interruptionsAndThreadsChangeNothing() {
        const NetworkProblem problem = problemWith(Kind::LearnedNoise, Activation::Tanh, 1, 150);
        const TrainingSettings settings{.steps = 40, .samples = 10, .watchedInputs = problem.x.topRows(3)};
        for (const Method& kind : networkMethods()) {
            const auto whole = kind.algorithm.make(problem, settings);
            const auto pieces = kind.algorithm.make(problem, settings);
            setThreadCount(1);
            const int last = whole->totalSteps();
            whole->advanceTo(last);
            setThreadCount(3);
            pieces->advanceTo(last - 27);
            {
                std::stop_source stop;
                stop.request_stop();
                const CancellationScope scope(stop.get_token());
                QVERIFY_THROWS_EXCEPTION(Cancelled, pieces->advanceTo(last - 10));
            }
            pieces->advanceTo(last);
            QVERIFY2(whole->belief(8).draws == pieces->belief(8).draws, kind.name.c_str());
        }
    }

    void withNoHiddenLayerEachMethodHasAClosedForm() {
        const Scene exact = sceneOf(
            "linear",
            {{"basis", "polynomial"}, {"size", 2.0}, {"prior_sd", 0.7}, {"noise_sd", 0.4}, {"dataset", "line"}});
        const Numbers at{-1, 0.5, 2};
        for (const Method& kind : networkMethods()) {
            QVERIFY2(near(resultOf(straightLine(kind.name), "mean", at), resultOf(exact, "mean", at), 0.03),
                     kind.name.c_str());
        }
        QVERIFY(
            near(resultOf(straightLine("map", {{"batch_size", 3.0}}), "mean", at), resultOf(exact, "mean", at), 0.005));
        QVERIFY(near(resultOf(straightLine("laplace"), "epistemic_sd", at), resultOf(exact, "epistemic_sd", at), 1e-5));
        QVERIFY(near(resultOf(straightLine("laplace"), "log_evidence"), resultOf(exact, "log_evidence"), 1e-5));
        QVERIFY(near(resultOf(straightLine("hmc"), "epistemic_sd", at), resultOf(exact, "epistemic_sd", at), 0.03));
        // Mean field finds each weight's variance given the other.
        const Numbers covariance = resultOf(exact, "weight_covariance");
        const Matrix precision = PlainInverse(toVector(covariance).reshaped(2, 2)).inverse;
        QVERIFY(near(resultOf(straightLine("bbb"), "epistemic_sd", Numbers{2}),
                     {std::sqrt(1 / precision(0, 0) + 4 / precision(1, 1))}, 0.015));
    }

    void everyMethodFitsTheSineByDefault() {
        for (const Method& kind : networkMethods()) {
            const Numbers mean = resultOf(sceneOf("bnn", {{"method", kind.name}}), "mean", Numbers{0.27, 0.73});
            QVERIFY2(mean[0] > 1.1 && mean[1] < -0.2, kind.name.c_str());
        }
    }

    void inputDependentNoiseGrowsWhereTheDataDo() {
        const Numbers sd = resultOf(sceneOf("bnn", {{"method", "ensemble"},
                                                    {"dataset", "growing_noise"},
                                                    {"points", 150.0},
                                                    {"noise", "input_dependent"}}),
                                    "total_sd", Numbers{0.1, 0.9});
        QVERIFY(near(sd, {0.3 * 0.29, 0.3 * 1.81}, 0.12));
    }

    void divergenceNamesTheLearningRateAndKeepsAFinitePicture() {
        const Report report = reportOf(sceneOf("bnn", {{"learning_rate", 1e4}, {"activation", "relu"}}));
        QVERIFY(QString::fromStdString(report.notices.at(0)).contains("learning_rate"));
        QVERIFY(toVector(shapeOf<Curve>(report, "prediction", "mean").y).allFinite());
        QVERIFY(shapeOf<Label>(report, "prediction", "alarm").alarm);
    }

    void networksPastALimitAreRefusedOrTakeTheLastLayer() {
        QVERIFY(errorFrom([] { sceneOf("bnn", {{"hidden", "1000,1000"}}); }).contains("1,000,000"));
        QVERIFY(errorFrom([] { sceneOf("bnn", {{"hidden", "900,900"}, {"method", "hmc"}}); }).contains("4 GB"));
        QVERIFY(errorFrom([] { sceneOf("bnn", {{"hidden", "16,x"}}); }).contains("'16,x'"));
        const Report report = reportOf(sceneOf("bnn", {{"hidden", "70,70"}, {"method", "laplace"}, {"steps", 20.0}}));
        QVERIFY(QString::fromStdString(report.notices.at(0)).contains("last layer"));
    }

    void exactBandsCoverTheirLevelWhenTheTruthIsFromThePrior() {
        Parameters values{{"view", "worlds"}, {"worlds", 600.0}};
        for (const Method& kind : networkMethods()) {
            values["with_" + kind.name] = false;
        }
        QVERIFY(near(resultOf(sceneOf("compare", values), "world_coverage"), {0, 0.95, 0.95}, 0.012));
        values["truth"] = "elsewhere";
        QVERIFY(resultOf(sceneOf("compare", values), "world_coverage")[2] < 0.8);
    }

    void theArenaRanksWhatIsKnown() {
        const Scene scene = sceneOf("compare", {{"hidden", "none"}, {"standardize", false}});
        const Numbers distances = resultOf(scene, "distance_from_hmc");
        const Numbers likelihoods = resultOf(scene, "test_log_likelihood");
        // For a straight line Laplace is exact and MAP has no spread, while the GP can follow the sine.
        QVERIFY(distances[8] < 0.02 && distances[3] > 0.1 && distances[9] == 0);
        QVERIFY(near(likelihoods[2], -std::log(0.3 * std::sqrt(2 * M_PI * M_E)), 0.3) && likelihoods[9] < -1);
    }

    void wideKernelsEqualQuadrature() {
        const std::map<Activation, double (*)(double)> functions{
            {Activation::Tanh, [](double u) { return std::tanh(u); }},
            {Activation::Erf, [](double u) { return std::erf(u); }},
            {Activation::Relu, [](double u) { return std::max(u, 0.0); }}};
        for (const auto& entry : functions) {
            const auto phi = entry.second;
            const auto overUnit = [](const std::function<double(double, double)>& term) {
                return integrate(
                    [&](double w) {
                        return Normal{}.density(w) * integrate(
                                                         [&](double b) {
                                                             return Normal{}.density(b) *
                                                                    term(2 * w * 0.7 + b, -2 * w * 0.4 + b);
                                                         },
                                                         {-7, 7}, 1000);
                    },
                    {-7, 7}, 1002);
            };
            const auto slope = [&](double u) { return (phi(u + 0.005) - phi(u - 0.005)) / 0.01; };
            const double kernel = 1 + 4 * overUnit([&](double u, double v) { return phi(u) * phi(v); });
            const WidePrior::Limit limit = WidePrior{entry.first, 1, 2, 1}.limit(0.7, -0.4);
            QVERIFY(near(limit.kernel, kernel, 1e-4));
            QVERIFY(near(
                limit.tangent,
                kernel + 4 * overUnit([&](double u, double v) { return slope(u) * slope(v); }) * (1 - 4 * 0.28), 1e-3));
        }
    }

    void wideNetworksApproachTheirLimit() {
        const Scene deep = sceneOf(
            "wide", {{"width", 100.0}, {"depth", 3.0}, {"samples", 6000.0}, {"weight_sd", 1.3}, {"bias_sd", 0.3}});
        QVERIFY(
            near(resultOf(deep, "sample_kernel", Numbers{-1, 0.3}), resultOf(deep, "kernel", Numbers{-1, 0.3}), 0.06));
        const auto gapAt = [](double width) {
            const Report report = reportOf(sceneOf("wide", {{"width", width}, {"samples", 1.0}}));
            return (toVector(shapeOf<Curve>(report, "prediction", "features").y) -
                    toVector(shapeOf<Curve>(report, "prediction", "mean").y))
                .norm();
        };
        QVERIFY(gapAt(10000) < 0.15 * gapAt(3));
    }

    void condensedRowsHaveTheLossOfAllTheRows() {
        for (const auto kind :
             {Likelihood::Kind::FixedNoise, Likelihood::Kind::LearnedNoise, Likelihood::Kind::InputDependentNoise}) {
            const Vector x = normalMatrix(4000, 1, 1);
            const Examples examples{x, x.array().sin() + 0.3 * normalMatrix(4000, 1, 2).array()};
            const NetworkProblem problem =
                NetworkProblem::of({.hidden = {6}, .activation = Activation::Tanh, .noise = kind}, examples);
            const CondensedRows condensed = CondensedRows::of(problem).value();
            QVERIFY(condensed.x.rows() < 100);
            RandomStream stream(1, "weights");
            const VectorF weights = problem.initialWeights(stream);
            VectorF whole = VectorF::Zero(weights.size());
            VectorF slope = whole;
            Network network(problem.architecture);
            QVERIFY(near(condensed.loss(problem.likelihood, network, weights, slope),
                         DataLoss(problem)(weights, {0, problem.rows()}, 1, whole), 1e-3));
            QVERIFY((slope - whole).norm() < 2e-3 * whole.norm());
        }
    }

    void condensedRowsCrowdAtAJump() {
        const Vector x = Vector::LinSpaced(4000, -1, 1);
        const Examples examples{x, (x.array() > 0.317).cast<double>() + 0.1 * normalMatrix(4000, 1, 2).array()};
        const CondensedRows condensed = CondensedRows::of(NetworkProblem::of({.hidden = {6}}, examples)).value();
        QVERIFY((condensed.x.array() - 0.317F).abs().minCoeff() < 0.003F);
        QVERIFY(!CondensedRows::of(NetworkProblem::of({.hidden = {6}}, examples.sampled(100))));
    }
};

QTEST_APPLESS_MAIN(NetworkTest)
#include "network_test.moc"
