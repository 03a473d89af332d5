// Credence's side of the comparison in peers/. It reads a request from each line, as JSON, and replies with its answer
// and the seconds that one repeat took. Setting up is not timed.

#include <iostream>

#include <nlohmann/json.hpp>

#include "app/linux/process.h"
#include "core/base/parallel.h"
#include "core/data/toy_data.h"
#include "core/inference/gp_scales.h"
#include "core/inference/latent/latent_fitting.h"
#include "core/inference/networks/trainer.h"
#include "core/math/dense_loops.h"
#include "core/math/distributions.h"
#include "core/models/distributions/distribution.h"
#include "core/models/gp.h"
#include "core/models/whitened_gp.h"
#include "support/checks.h"
#include "support/window_driver.h"
#include "timing.h"

using namespace credence;
using nlohmann::json;

namespace {

Vector vectorOf(const json& list) {
    return toVector(list.get<Numbers>());
}

/// `work` gives the answer.
json timed(const json& request, const std::function<Vector()>& work) {
    Vector answer;
    const int repeats = request["repeats"];
    const double milliseconds = millisecondsOf([&] {
        for (int i = 0; i < repeats; ++i) {
            answer = work();
        }
    });
    return {{"seconds", milliseconds / 1000 / repeats}, {"answer", toNumbers(answer)}};
}

GpPrior priorOf(const json& request) {
    return {.kernel = Kernel(KernelExpression::parse("rbf"), {1, request["length_scale"]}),
            .noiseSd = request["noise_sd"]};
}

json predict(const json& request) {
    const GpPrior prior = priorOf(request);
    const GpProblem problem{vectorOf(request["x"]), vectorOf(request["y"]), Inputs()};
    const Vector at = vectorOf(request["at"]);
    return timed(request, [&] {
        const Marginals marginals = problem.fit(prior)->marginals(at);
        return (Vector(2 * at.size()) << marginals.mean, marginals.epistemicSd()).finished();
    });
}

json evidence(const json& request) {
    const GpPrior prior = priorOf(request);
    const Vector x = vectorOf(request["x"]);
    const Vector y = vectorOf(request["y"]);
    return timed(request, [&] {
        const ExactGp gp(prior, x, y);
        return (Vector(4) << gp.evidence().total(), gp.evidenceGradient()).finished();
    });
}

/// The answer is the evidence, and then the mean and the standard deviation at any places.
json filter(const json& request) {
    const GpPrior prior{.kernel = Kernel(KernelExpression::parse("matern32"), {1, request["length_scale"]}),
                        .noiseSd = request["noise_sd"]};
    const GpProblem problem{vectorOf(request["x"]), vectorOf(request["y"]), Inputs()};
    const Vector at = vectorOf(request["at"]);
    return timed(request, [&]() -> Vector {
        if (at.size() == 0) {
            return Vector::Constant(1, problem.evidence(prior).total());
        }
        const auto fit = problem.fit(prior);
        const Marginals marginals = fit->marginals(at);
        return (Vector(1 + 2 * at.size()) << fit->evidence().total(), marginals.mean, marginals.epistemicSd())
            .finished();
    });
}

json factorise(const json& request) {
    Matrix covariance = priorOf(request).kernel(vectorOf(request["x"]));
    covariance.diagonal().array() += square(priorOf(request).noiseSd);
    std::vector<Matrix> copies(request["repeats"].get<std::size_t>(), covariance);
    std::vector<Cholesky> factors;
    return timed(request, [&] {
        return Vector::Constant(1, factors.emplace_back(std::move(copies[factors.size()]), 1).logDeterminant());
    });
}

NetworkProblem problemOf(const json& request) {
    const Likelihood likelihood{.kind = Likelihood::Kind::FixedNoise, .noiseSd = request["noise_sd"]};
    const Architecture architecture =
        likelihood.architecture(1, request["hidden"].get<std::vector<Index>>(), Activation::Tanh);
    return {architecture, likelihood, NetworkProblem::priorSds(architecture, 1, false),
            vectorOf(request["x"]).cast<float>(), vectorOf(request["y"]).cast<float>()};
}

/// The answer is the loss and its gradient at the given parameters.
json train(const json& request) {
    const int steps = request["repeats"];
    const auto method = findMethod(networkMethods(), request["method"].get<std::string>())
                            .algorithm.make(problemOf(request), {.steps = steps});
    const VectorF parameters = vectorOf(request["parameters"]).cast<float>();
    VectorF gradient = VectorF::Zero(parameters.size());
    const double loss = dynamic_cast<Trainer&>(*method).lossAt(parameters, steps, gradient).total();
    Numbers answer = toNumbers(gradient.cast<double>());
    answer.push_back(loss);
    return {{"seconds", millisecondsOf([&] { method->advanceTo(steps); }) / 1000 / steps}, {"answer", answer}};
}

/// The answer is the first layer's gradient over all the clothes, and then their loss, at the given parameters.
json convolve(const json& request) {
    const int steps = request["repeats"];
    const auto clothes = sceneOf("pictures").data->pictures;
    const NetworkProblem problem =
        NetworkProblem::of({.convolutions = {clothes->shape, {8, 16}}, .hidden = {48}}, Examples::of(clothes));
    VectorF gradient = VectorF::Zero(problem.architecture.weights());
    const double loss =
        DataLoss(problem)(vectorOf(request["parameters"]).cast<float>(), {0, problem.rows()}, 1, gradient);
    MapTrainer trainer(problem, {.steps = steps, .learningRate = 0.004, .batchSize = request["batch"]});
    return {
        {"seconds", millisecondsOf([&] { trainer.advanceTo(steps); }) / 1000 / steps},
        {"answer",
         concatenated(toNumbers(gradient.head(problem.architecture.layers().front().size()).cast<double>()), {loss})}};
}

/// The answer is each draw's predictions.
json sample(const json& request) {
    const NetworkProblem problem = problemOf(request);
    const TrainingSettings settings{
        .seed = request["seed"], .samples = request["samples"], .watchedInputs = vectorOf(request["at"]).cast<float>()};
    const auto method = findMethod(networkMethods(), "hmc").algorithm.make(problem, settings);
    const double milliseconds = millisecondsOf([&] { method->advanceTo(method->totalSteps()); });
    const MatrixF draws = method->belief(Index{settings.chains} * settings.samples).draws;
    const std::vector<Index> order = coarseToFine(settings.samples);
    std::vector<Numbers> predictions(draws.cols());
    Network network(problem.architecture);
    for (Index i = 0; i < draws.cols(); ++i) {
        predictions[i % settings.chains * settings.samples + order[i / settings.chains]] =
            toNumbers(network.forward(draws.col(i), settings.watchedInputs).cast<double>());
    }
    return {{"seconds", milliseconds / 1000}, {"answer", predictions}};
}

/// The answer is each draw's f at the data. Factorising and finding the mode are timed too.
json sampleCounts(const json& request) {
    const GpPrior prior = priorOf(request);
    const Vector x = vectorOf(request["x"]);
    const int samples = request["samples"];
    LatentProblem problem{.y = vectorOf(request["y"]),
                          .noiseSds = Vector::Ones(x.size()),
                          .family = familyNamed("poisson"),
                          .weightsMatter = false};
    Matrix draws;
    const double milliseconds = millisecondsOf([&] {
        problem.design = WhitenedGp(prior, WhitenedGp::supportAmong(prior.kernel, x, 400)).features(x);
        const auto fitting =
            startLatent(Inference::Hmc, std::make_shared<LatentModel>(problem), samples, request["seed"]);
        fitting->finish();
        draws = problem.design * fitting->belief().draws;
    });
    const std::vector<Index> order = coarseToFine(samples);
    std::vector<Numbers> values(draws.cols());
    for (Index i = 0; i < draws.cols(); ++i) {
        values[i % 4 * samples + order[i / 4]] = toNumbers(draws.col(i));
    }
    return {{"seconds", milliseconds / 1000}, {"answer", values}};
}

/// The answer is the log evidence that it reaches.
json learn(const json& request) {
    const Vector y = vectorOf(request["y"]);
    const Vector cells = vectorOf(request["x"]);
    const GpProblem problem{cells.reshaped(cells.size() / y.size(), y.size()).transpose(), y};
    const GpSetting start{priorOf(request), Vector::Ones(problem.x.cols())};
    return timed(request, [&] {
        const GpSetting best = learnScales(problem, start, {true, false, true, true}, [](double /*share*/) {}).setting;
        return Vector::Constant(1, best.scaled(problem).fit(best.prior)->evidence().total());
    });
}

/// Through the real window, with one panel of 1600×900. The answer is the last length-scale and the mean as plotted.
json slide(const json& request) {
    std::vector<Point> points;
    points.reserve(request["x"].size());
    for (std::size_t i = 0; i < request["x"].size(); ++i) {
        points.push_back({request["x"][i], request["y"][i]});
    }
    Scene scene = sceneWithPoints(
        "gp", points,
        {{"draws", 10.0}, {"signal_sd", 1.0}, {"noise_sd", request["noise_sd"].get<double>()}, {"prior_mean", "zero"}});
    scene.view = {.zooms = {{"prediction", {toyFrame.x, toyFrame.y}}}, .focus = "prediction"};
    WindowDriver ui(scene);
    for (int pass = 0; pass < 3; ++pass) {
        ui.window.resize(ui.window.size() + QSize(1600, 900) - ui.window.page().plots().size());
        QTest::qWait(50);
    }
    auto* slider = ui.find<QSlider>("length_scale");
    int move = 0;
    QTest::mousePress(slider, Qt::LeftButton, {}, {slider->width() / 2, 10});
    ui.settle();
    json reply = timed(request, [&] {
        const auto old = ui.window.live().report();
        moveMouse(slider, {slider->width() / 2 + 2 * (++move % 20) - 19, 10}, Qt::LeftButton);
        awaitFrame(ui.window, old);
        return toVector(shapeOf<Curve>(ui.report(), "prediction", "mean").y);
    });
    reply["length_scale"] = ui.scene().number("length_scale");
    QTest::mouseRelease(slider, Qt::LeftButton);
    return reply;
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const ScratchHome home;
    prepareEngine();
    flushDenormals();
    keepFreedMemory();
    const std::map<std::string, json (*)(const json&)> works{
        {"predict", predict},   {"evidence", evidence}, {"factorise", factorise}, {"train", train},
        {"sample", sample},     {"slide", slide},       {"counts", sampleCounts}, {"learn", learn},
        {"convolve", convolve}, {"filter", filter}};
    std::cout << numericPath() << '\n' << std::flush;
    for (std::string line; std::getline(std::cin, line);) {
        const json request = json::parse(line);
        setThreadCount(request["threads"]);
        std::cout << works.at(request["work"])(request) << '\n' << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
