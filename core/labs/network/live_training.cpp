#include "core/labs/network/live_training.h"

#include "core/labs/common/sampler_notices.h"

namespace credence {

LiveTraining::LiveTraining(const NetworkMethodKind& kind, NetworkProblem problem, const TrainingSettings& settings)
    : kind_(kind), problem_(std::move(problem)), method_(kind.make(problem_, settings)) {}

void LiveTraining::tick() {
    const int next = std::min(method_->totalSteps(), step_ + (method_->totalSteps() + ticks - 1) / ticks);
    ++revision_;
    findings_.reset();
    method_->advanceTo(next);
    if (method_->diverged()) {
        return;
    }
    step_ = next;
    history_.emplace_back(step_, method_->loss());
}

NetworkBelief LiveTraining::belief(Index few, Index many) const {
    const Index affordable = (done() ? 4'000'000 : 40'000) / problem_.architecture.weights();
    return method_->belief(std::clamp<Index>(affordable, 8, done() ? many : few) / 2 * 2);
}

const NetworkMethod::Findings& LiveTraining::findings() const {
    if (!findings_) {
        findings_ = method_->findings();
    }
    return *findings_;
}

std::string LiveTraining::alarm() const {
    if (method_->diverged()) {
        return "Training diverged";
    }
    return done() && findings().mixing ? samplerAlarm(*findings().mixing, findings().divergentShare) : "";
}

std::vector<std::string> LiveTraining::notices() const {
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
