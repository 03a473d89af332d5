#include "core/labs/network/live_network.h"

#include "core/labs/common/sampler_notices.h"

namespace credence {

LiveNetwork::LiveNetwork(const NetworkMethodKind& kind, NetworkProblem problem, TrainingSettings settings,
                         const Units& units, Interval range)
    : kind_(kind), problem_(std::move(problem)), units_(units) {
    settings.watchedInputs =
        toVector(evenGrid({units.input.standardised(range.low), units.input.standardised(range.high)}, 12))
            .cast<float>();
    method_ = kind.make(problem_, settings);
}

void LiveNetwork::tick() {
    const int next = std::min(method_->totalSteps(), step_ + (method_->totalSteps() + ticks - 1) / ticks);
    predictive_.reset();
    findings_.reset();
    method_->advanceTo(next);
    if (method_->diverged()) {
        return;
    }
    step_ = next;
    history_.emplace_back(step_, method_->loss());
}

const NetworkPredictive& LiveNetwork::predictive() const {
    if (!predictive_) {
        const Index affordable = (done() ? 4'000'000 : 40'000) / problem_.architecture.weights();
        predictive_.emplace(problem_, method_->belief(std::clamp<Index>(affordable, 8, done() ? 2000 : 64) / 2 * 2),
                            units_.input, units_.target);
    }
    return *predictive_;
}

const NetworkMethod::Findings& LiveNetwork::findings() const {
    if (!findings_) {
        findings_ = method_->findings();
    }
    return *findings_;
}

std::string LiveNetwork::alarm() const {
    if (method_->diverged()) {
        return "Training diverged";
    }
    return done() && findings().mixing ? samplerAlarm(*findings().mixing, findings().divergentShare) : "";
}

std::vector<std::string> LiveNetwork::notices() const {
    std::vector<std::string> notices;
    if (!findings().notice.empty()) {
        notices.push_back(findings().notice);
    }
    if (method_->diverged()) {
        notices.push_back(kind_.label +
                          " diverged, most likely because learning_rate is too high. This is its last sound state.");
    } else if (!alarm().empty()) {
        notices.push_back(samplerNotice(*findings().mixing, findings().divergentShare) +
                          " More draws, more noise or a smaller network would help.");
    }
    return notices;
}

}  // namespace credence
