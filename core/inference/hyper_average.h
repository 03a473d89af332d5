#pragma once

#include "core/base/memo.h"
#include "core/inference/sampling/posterior_chains.h"

namespace credence {

/// A model whose hyperparameters have a tractable evidence, in their logarithms.
struct HyperModel {
    Vector centre;  ///< The medians of their log-normal priors.
    LogDensity evidence;
    std::function<std::shared_ptr<const Predictive>(const Vector& point)> predictive;

    /// The evidence times the priors, by z, where the point is centre + sd · z. It is −∞ where the fit fails.
    LogDensity posterior(double sd) const;
};

/// The average of a model over its hyperparameters' posterior, by NUTS.
class HyperAverage final : public PredictiveFitting {
public:
    /// The average is over `members` of the draws.
    HyperAverage(HyperModel model, double sd, int samples, std::uint64_t seed, Index members);

    TrainingProgress progress() const override { return chains_.progress(); }
    void advance() override {
        chains_.advanceTo(std::min(progress().total, progress().done + (members_ > 100 ? 10 : 1)));
    }
    int revision() const override { return progress().done; }
    const Model& model() const override;
    const Findings& findings() const override;

    /// Those in the average, a column for each.
    Matrix points() const;

private:
    bool hasDraws() const { return done() || chains_.kept() >= 8; }

    HyperModel hyper_;
    double sd_;
    Index members_;
    ChainSet chains_;
    mutable Memo<int, Model> model_;
    mutable Memo<int, Findings> findings_;
};

}  // namespace credence
