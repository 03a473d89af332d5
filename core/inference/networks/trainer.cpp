#include "core/inference/networks/trainer.h"

#include "core/base/cancellation.h"
#include "core/inference/networks/tuned_problem.h"

namespace credence {

Trainer::Trainer(const NetworkProblem& problem, const TrainingSettings& settings, VectorF start)
    : problem_(problem.withRows(RandomStream(settings.seed, "batches").permutation(problem.rows()))),
      settings_(settings),
      parameters_(std::move(start)),
      sound_(parameters_),
      gradient_(parameters_.size()),
      adam_(parameters_.size()) {}

Batch Trainer::batchAt(int step) const {
    const Index rows = problem_.rows();
    if (settings_.batchSize == 0 || settings_.batchSize >= rows) {
        return {0, rows};
    }
    return {step * settings_.batchSize % rows, settings_.batchSize};
}

void Trainer::advanceTo(int step) {
    for (; step_ < step && !diverged_; ++step_) {
        throwIfCancelled();
        gradient_.setZero();
        const LossTerms terms = lossAt(parameters_, step_, gradient_);
        // Adam's steps are bounded, so a run that has blown up can stay finite: far above its start counts too.
        if (step_ == 0) {
            ceiling_ = 1000 * (std::abs(terms.total()) + static_cast<double>(problem_.rows() + parameters_.size()));
        }
        diverged_ = !(terms.total() < ceiling_) || !std::isfinite(gradient_.squaredNorm());
        if (diverged_) {
            return;
        }
        loss_ = terms;
        sound_ = parameters_;
        const double fall = 0.5 + 0.5 * std::cos(std::numbers::pi * step_ / settings_.steps);
        adam_.descend(parameters_, gradient_, static_cast<float>(settings_.learningRate * fall));
    }
}

VectorF startingWeights(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t member) {
    RandomStream stream(settings.seed, "start", member);
    return settings.tunesPrior ? spreadWeights(problem, stream) : problem.initialWeights(stream);
}

MatrixF mirroredNormals(Index rows, Index count, std::uint64_t seed) {
    // Mirror images come second, so that the first few draws are independent.
    const Index half = (count + 1) / 2;
    MatrixF normals(rows, count);
    RandomStream(seed, "belief").fillWithNormals(std::span(normals.data(), rows * half));
    normals.rightCols(count - half) = -normals.leftCols(count - half);
    return normals;
}

double oneNetworkBytes(const Architecture& architecture, const TrainingSettings& /*settings*/, double rows) {
    return networkBytes(architecture, 0, 3, rows);
}

}  // namespace credence
