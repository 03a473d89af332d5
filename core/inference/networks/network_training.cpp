#include "core/inference/networks/network_training.h"

#include "core/inference/networks/left_out_rows.h"
#include "core/inference/networks/tuned_problem.h"

namespace credence {
namespace {

constexpr Index pictureDraws = 16;
constexpr Index pictureDrawsInTraining = 4;

/// Whether single precision's step at the data's size passes a tenth of the noise, or a hundredth of an input's range.
bool losesDetail(const NetworkProblem& problem) {
    if (problem.rows() == 0 || problem.pictures) {
        return false;
    }
    constexpr float step = std::numeric_limits<float>::epsilon();
    const Eigen::ArrayXf ranges = problem.x.colwise().maxCoeff() - problem.x.colwise().minCoeff();
    const Eigen::ArrayXf sizes = problem.x.cwiseAbs().colwise().maxCoeff();
    return (ranges > 0 && step * sizes > 0.01F * ranges).any() ||
           (problem.likelihood.targets == 1 && !(problem.likelihood.family && problem.likelihood.family->hasLink()) &&
            step * problem.y.cwiseAbs().maxCoeff() > 0.1 * problem.likelihood.noiseSd);
}

double trainingBytes(const Method& method, const FitSize& size, const ModelSettings& settings) {
    const Architecture architecture =
        settings.network.architecture(static_cast<Index>(size.inputs), static_cast<Index>(size.classes));
    return method.algorithm.bytes(architecture, settings.training, size.rows) + sizeof(float) * size.cells();
}

}  // namespace

NetworkTraining::NetworkTraining(Method method, NetworkProblem problem, const TrainingSettings& settings)
    : method_(std::move(method)),
      problem_(std::move(problem)),
      algorithm_(method_.algorithm.make(problem_, settings)),
      losesDetail_(losesDetail(problem_)),
      calibratesNoise_(settings.tunesNoise && problem_.rows() > 0) {}

void NetworkTraining::advanceTo(int step) {
    step = std::min(step, algorithm_->totalSteps());
    ++revision_;
    algorithm_->advanceTo(step);
    if (algorithm_->diverged()) {
        return;
    }
    if (calibratesNoise_ && step == algorithm_->totalSteps()) {
        calibrateNoise();
    }
    step_ = step;
    history_.emplace_back(step_, algorithm_->loss());
}

void NetworkTraining::calibrateNoise() {
    constexpr Index draws = 100;
    problem_.likelihood.noiseSd *= LeftOutRows(problem_, algorithm_->belief(draws)).noiseFactor();
    algorithm_->setNoiseSd(problem_.likelihood.noiseSd);
    calibratesNoise_ = false;
}

const NetworkBelief& NetworkTraining::belief() const {
    return belief_(revision_, [this] {
        if (problem_.pictures) {
            return method_.naming([&] { return algorithm_->belief(done() ? pictureDraws : pictureDrawsInTraining); });
        }
        // Classes are mapped over a whole plane or picture, where each draw costs more than along a curve.
        const bool curve = problem_.likelihood.targets == 1;
        const Index wanted = done() ? (curve ? 2000 : 128) : (curve ? 64 : 16);
        const Index affordable = (done() ? 4'000'000 : 40'000) / problem_.architecture.weights();
        return method_.naming([&] { return algorithm_->belief(std::clamp<Index>(affordable, 8, wanted) / 2 * 2); });
    });
}

const Model& NetworkTraining::model() const {
    return model_(revision_, [this] { return networkModel(problem_, belief()); });
}

const Findings& NetworkTraining::findings() const {
    return findings_(revision_, [this] {
        Findings found = method_.naming([&] { return algorithm_->findings(); });
        if (algorithm_->diverged()) {
            found.alarm = "Training diverged";
            found.notices.push_back(
                method_.label +
                " diverged, most likely because learning_rate is too high. This is its last sound state.");
        } else if (done() && found.mixing && !found.mixing->alarm().empty()) {
            found.alarm = found.mixing->alarm();
            found.notices.push_back(
                method_.says(found.mixing->notice() + " More samples, more noise or a smaller network would help."));
        }
        if (losesDetail_) {
            found.notices.emplace_back(
                "Networks compute in single precision, which rounds away these data's detail: turn standardize on, or "
                "raise noise_sd.");
        }
        return found;
    });
}

Method networkMethod(std::string name, std::string label, std::string shortLabel, MethodTraits traits,
                     NetworkAlgorithm algorithm) {
    traits.isNetwork = true;
    traits.descends = !traits.samples;
    const auto begin = [](const Method& method, const Examples& examples,
                          const ModelSettings& settings) -> std::unique_ptr<PredictiveFitting> {
        return std::make_unique<NetworkTraining>(method, tunedProblem(settings, examples), settings.training);
    };
    return {std::move(name), std::move(label), std::move(shortLabel), traits, begin,
            trainingBytes,   nullptr,          std::move(algorithm)};
}

}  // namespace credence
