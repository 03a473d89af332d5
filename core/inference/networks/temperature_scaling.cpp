#include "core/base/interval.h"
#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"

namespace credence {
namespace {

/// The factor b on the logits that maximises the log-likelihood of the labels. That is concave in b, so bisection on
/// its derivative finds the maximum. As in Platt's scaling, a label counts as slightly uncertain; otherwise a few rows
/// without a mistake would drive the factor to infinity.
double bestLogitFactor(const Matrix& logits, const VectorF& labels) {
    constexpr double mostFactor = 20;
    const double uncertainty = 1 / static_cast<double>(logits.rows() + 2);
    Matrix targets = Matrix::Constant(logits.rows(), logits.cols(), uncertainty / static_cast<double>(logits.cols()));
    for (Index row = 0; row < logits.rows(); ++row) {
        targets(row, static_cast<Index>(labels[row])) += 1 - uncertainty;
    }
    Interval logFactor = around(0, std::log(mostFactor));
    for (int round = 0; round < 20; ++round) {
        const double slope = (targets - softmaxRows(std::exp(logFactor.centre()) * logits)).cwiseProduct(logits).sum();
        (slope > 0 ? logFactor.low : logFactor.high) = logFactor.centre();
    }
    return std::exp(logFactor.centre());
}

/// One network, whose logits are divided by the temperature that suits some held-out rows best (Guo and others, 2017).
/// That changes its confidence, and never its likeliest class.
class TemperatureScaling final : public NetworkMethod {
public:
    TemperatureScaling(const NetworkProblem& problem, const TrainingSettings& settings)
        : TemperatureScaling(problem, settings, RandomStream(settings.seed, "validation").permutation(problem.rows())) {
    }

    int totalSteps() const override { return trainer_.totalSteps(); }
    LossTerms loss() const override { return trainer_.loss(); }
    bool diverged() const override { return trainer_.diverged(); }
    Findings findings() const override { return {.fittedTemperature = temperature_}; }

    void advanceTo(int step) override {
        trainer_.advanceTo(step);
        if (step == totalSteps() && !temperature_ && !diverged()) {
            temperature_ = heldOut_.rows() > 0 ? 1 / bestLogitFactor(heldOutLogits(), heldOut_.y.col(0)) : 1;
        }
    }

    NetworkBelief belief(Index /*count*/) const override {
        VectorF weights = trainer_.parameters();
        weights.tail(heldOut_.architecture.layers().back().size()) /= static_cast<float>(temperature_.value_or(1));
        return NetworkBelief::evenly(weights);
    }

private:
    TemperatureScaling(const NetworkProblem& problem, const TrainingSettings& settings,
                       const std::vector<std::size_t>& rows)
        : heldOut_(problem.withRows({rows.end() - heldOutCount(problem), rows.end()})),
          trainer_(problem.withRows({rows.begin(), rows.end() - heldOutCount(problem)}), settings) {}

    static Index heldOutCount(const NetworkProblem& problem) { return std::min<Index>(problem.rows() / 5, 500); }

    Matrix heldOutLogits() const {
        Network network(heldOut_.architecture);
        Matrix logits(heldOut_.rows(), heldOut_.architecture.outputs());
        MatrixF room;
        for (Index first = 0; first < heldOut_.rows(); first += heldOut_.architecture.casesAtOnce()) {
            const Index count = std::min(heldOut_.architecture.casesAtOnce(), heldOut_.rows() - first);
            logits.middleRows(first, count) =
                network.forward(trainer_.parameters(), heldOut_.inputs(first, count, room)).cast<double>();
        }
        return logits;
    }

    NetworkProblem heldOut_;
    MapTrainer trainer_;
    std::optional<double> temperature_;
};

}  // namespace

Method temperatureScalingMethod() {
    return networkMethod("temperature_scaling", "Temperature scaling", "Temp",
                         {.fitsValues = false, .hasSpread = false, .needsWholeRun = true},
                         {"Decay", oneNetworkBytes, makeMethod<TemperatureScaling>});
}

}  // namespace credence
