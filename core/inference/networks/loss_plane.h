#pragma once

#include "core/base/interval.h"
#include "core/inference/networks/trainer.h"

namespace credence {

/// The loss over the plane through three networks that were trained from different starts (Garipov and others, 2018).
/// Lengths are in the prior's standard deviations. The first network is at the origin, and the second on the x axis.
class LossPlane {
public:
    static constexpr int cells = 49;

    LossPlane(const NetworkProblem& problem, const TrainingSettings& settings);

    bool done() const { return std::ssize(losses_) / cells == cells || isFlat_; }
    /// A short piece of the remaining work. If it is cancelled, it can be called again.
    void advance();

    // Each of these needs it to be done.

    /// Whether the three solutions span no plane, as when the loss has only one minimum.
    bool isFlat() const { return isFlat_; }
    const std::array<Interval, 2>& ranges() const { return ranges_; }
    /// On an even grid over those ranges, row by row from the lowest y.
    const Numbers& losses() const { return losses_; }
    const Numbers& solutionLosses() const { return solutionLosses_; }
    /// How far the loss on the straight line between the first two solutions rises above the higher of their losses.
    double barrier() const { return barrier_; }
    const MatrixF& solutions() const { return solutions_; }
    /// The nearest place in the plane to each column of weights, as a column.
    Matrix projected(const MatrixF& weights) const;
    /// How far each of them is from the plane.
    Vector distances(const MatrixF& weights) const;

private:
    Matrix fromOrigin(const MatrixF& weights) const;
    double lossAt(const VectorF& weights);
    void spanPlane();

    Vector priorSd_;
    Index scoredRows_;
    std::vector<std::unique_ptr<MapTrainer>> trainers_;
    int step_ = 0;
    MatrixF solutions_;
    Matrix axes_;
    bool isFlat_ = false;
    std::array<Interval, 2> ranges_;
    Numbers losses_;
    Numbers solutionLosses_;
    double barrier_ = 0;
};

}  // namespace credence
