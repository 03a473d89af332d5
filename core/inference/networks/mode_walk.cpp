#include "core/inference/networks/mode_walk.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

Index keptCapacity(const Architecture& architecture) {
    return std::clamp<Index>(2'000'000 / architecture.weights(), 16, 400);
}

/// A small network's move takes microseconds, so each of its steps holds several.
std::int64_t movesInOneStep(const NetworkProblem& problem, Index batchSize) {
    return std::clamp<Index>(100'000 / (problem.architecture.weights() * std::max<Index>(batchSize, 1)), 1, 20);
}

}  // namespace

ModeWalk::ModeWalk(const NetworkProblem& problem, const TrainingSettings& settings, Plan plan)
    : trainer_(problem, settings),
      plan_(plan),
      priorSd_(problem.priorSd),
      rows_(problem.rows()),
      seed_(settings.seed),
      movesPerStep_(movesInOneStep(problem, trainingBatchSize(problem, settings))),
      gradient_(priorSd_.size()),
      noise_(VectorF::Zero(priorSd_.size())),
      steepest_(priorSd_.size()),
      kept_(priorSd_.size(), keptCapacity(problem.architecture)) {
    RandomStream(seed_, "steepest").fillWithNormals(std::span(steepest_.data(), steepest_.size()));
}

double ModeWalk::bytes(const Architecture& architecture, const TrainingSettings& /*settings*/, double rows) {
    return networkBytes(architecture, 3.0 * static_cast<double>(keptCapacity(architecture)), 4, rows);
}

Index ModeWalk::trainingBatchSize(const NetworkProblem& problem, const TrainingSettings& settings) {
    return settings.batchSize == 0 ? problem.rows() : std::min(settings.batchSize, problem.rows());
}

Batch ModeWalk::randomBatch(RandomStream& stream) const {
    const auto first = static_cast<Index>(stream.uniform() * static_cast<double>(rows_));
    return {plan_.batchSize < rows_ ? first : 0, plan_.batchSize};
}

// The power method. The Hessian times a direction is the central difference of the gradient along it.
void ModeWalk::measureCurvature(int rounds) {
    constexpr float reach = 0.01F;
    RandomStream stream(seed_, "curvature", moves_);
    const Batch batch = randomBatch(stream);
    const auto lengthOf = [](const VectorF& values) { return std::sqrt(reproducible::sum(values.array().square())); };
    VectorF direction = steepest_;
    VectorF behind(direction.size());
    for (int round = 0; round < rounds; ++round) {
        const VectorF shift = static_cast<float>(reach / lengthOf(direction)) * priorSd_.cwiseProduct(direction);
        gradient_.setZero();
        behind.setZero();
        trainer_.lossOn(weights_ + shift, batch, gradient_);
        trainer_.lossOn(weights_ - shift, batch, behind);
        direction = priorSd_.cwiseProduct(gradient_ - behind) / (2 * reach);
    }
    if (const double curvature = lengthOf(direction); std::isfinite(curvature) && curvature > 0) {
        steepest_ = direction;
        rate_ = std::min(rate_, plan_.rateTimesCurvature / curvature);
    }
    // The prior alone has a curvature of 1.
    rate_ = std::min(rate_, plan_.rateTimesCurvature);
}

void ModeWalk::move() {
    RandomStream stream(seed_, "walk", moves_);
    gradient_.setZero();
    const LossTerms terms = trainer_.lossOn(weights_, randomBatch(stream), gradient_);
    if (!(terms.total() < ceiling_) || !gradient_.allFinite()) {
        weights_ = lastSound_;
        rate_ /= 2;
        return;
    }
    loss_ = terms;
    lastSound_ = weights_;
    if (plan_.temperature > 0) {
        stream.fillWithNormals(std::span(noise_.data(), noise_.size()));
    }
    const auto rate = static_cast<float>(rate_);
    const auto spread = static_cast<float>(std::sqrt(2 * rate_ * plan_.temperature));
    weights_.array() += priorSd_.array() * (spread * noise_.array() - rate * priorSd_.array() * gradient_.array());
}

void ModeWalk::advanceTo(int step) {
    const int trainingSteps = trainer_.totalSteps();
    trainer_.advanceTo(std::min(step, trainingSteps));
    const std::int64_t allMoves = trainingSteps * movesPerStep_;
    const std::int64_t warmUp = allMoves / 5;
    const std::int64_t movesBetweenMeasurements = 100 * movesPerStep_;
    while (!diverged() && moves_ < (step - trainingSteps) * movesPerStep_) {
        throwIfCancelled();
        if (moves_ == 0) {
            weights_ = lastSound_ = trainer_.parameters();
            const auto size = static_cast<double>(rows_ + weights_.size());
            ceiling_ = 1000 * (std::abs(trainer_.loss().total()) + std::max(1.0, plan_.temperature) * size);
        }
        if (moves_ % movesBetweenMeasurements == 0 && measuredAt_ < moves_) {
            measureCurvature(moves_ == 0 ? 12 : 3);
            measuredAt_ = moves_;
        }
        move();
        ++moves_;
        if ((moves_ - warmUp) * kept_.cols() >= (keptCount_ + 1) * (allMoves - warmUp)) {
            kept_.col(keptCount_++) = lastSound_;
        }
    }
}

MatrixF ModeWalk::visited() const {
    if (keptCount_ > 0) {
        return kept_.leftCols(keptCount_);
    }
    return moves_ > 0 ? lastSound_ : trainer_.parameters();
}

}  // namespace credence
