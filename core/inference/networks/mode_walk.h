#pragma once

#include "core/inference/networks/trainer.h"

namespace credence {

/// Trains one network to a mode, and then takes as many steps again of stochastic gradient descent at a constant rate,
/// during which it keeps the weights that it visits. SGLD and SWAG are both such walks.
///
/// A move is w ← w − η σ² ∇U(w) + σ √(2 η T) ε, where σ is each weight's prior standard deviation, ∇U is estimated on a
/// mini-batch, and ε is standard normal. It is stable only while η λ < 2, for the loss's largest curvature λ in units
/// of σ. So η is a fixed share of 1/λ, and it falls if the walk comes to a steeper place.
class ModeWalk : public NetworkMethod {
public:
    int totalSteps() const override { return 2 * trainer_.totalSteps(); }
    void advanceTo(int step) override;
    LossTerms loss() const override { return moves_ > 0 ? loss_ : trainer_.loss(); }
    bool diverged() const override { return trainer_.diverged(); }

    /// The memory of one walk.
    static double bytes(const Architecture& architecture, const TrainingSettings& settings, double rows);

protected:
    struct Plan {
        Index batchSize = 0;
        double rateTimesCurvature = 0;  ///< η λ
        double temperature = 0;         ///< At 0, the mini-batches are the only noise.
    };

    ModeWalk(const NetworkProblem& problem, const TrainingSettings& settings, Plan plan);

    /// The rows in a batch of training.
    static Index trainingBatchSize(const NetworkProblem& problem, const TrainingSettings& settings);
    /// The weights at evenly spaced times, after the first fifth of the walk; until then, just the present ones.
    MatrixF visited() const;
    std::uint64_t seed() const { return seed_; }

private:
    Batch randomBatch(RandomStream& stream) const;
    void measureCurvature(int rounds);
    void move();

    MapTrainer trainer_;
    Plan plan_;
    VectorF priorSd_;
    Index rows_;
    std::uint64_t seed_;
    std::int64_t movesPerStep_;
    std::int64_t moves_ = 0;
    std::int64_t measuredAt_ = -1;
    VectorF weights_;
    VectorF lastSound_;
    VectorF gradient_;
    VectorF noise_;
    VectorF steepest_;  // the direction of largest curvature, in units of the prior
    double rate_ = HUGE_VAL;
    double ceiling_ = HUGE_VAL;
    LossTerms loss_;
    MatrixF kept_;
    Index keptCount_ = 0;
};

}  // namespace credence
