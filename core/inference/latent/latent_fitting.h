#pragma once

#include "core/base/memo.h"
#include "core/inference/approximation.h"
#include "core/inference/latent/latent_mode.h"

namespace credence {

/// A latent problem with its mode, and the way from a belief about its weights to a model of the data.
struct LatentModel {
    LatentProblem problem;
    LatentMode mode{problem};
    /// In the data's units. It gets the draws if there are any, and otherwise goes by the Gaussian.
    std::function<std::shared_ptr<const Predictive>(const WeightBelief& gaussian, const Matrix& draws)> predictive;
    double logJacobian = 0;  ///< From the density of the problem's targets to that of the data's.
};

/// One way of inference on a latent model. Until it has an answer of its own, it gives Laplace's and says so.
class LatentFitting : public PredictiveFitting {
public:
    explicit LatentFitting(std::shared_ptr<const LatentModel> latent) : latent_(std::move(latent)) {}

    struct Belief {
        WeightBelief gaussian;  ///< Of a sampler, the moments of its draws.
        Matrix draws;
    };
    const Belief& belief() const {
        return belief_(revision(), [this] { return currentBelief(); });
    }
    const Model& model() const override;
    const Findings& findings() const override {
        return findings_(revision(), [this] { return currentFindings(); });
    }

protected:
    virtual Belief currentBelief() const { return {latent_->mode.gaussian}; }
    virtual Findings currentFindings() const;

    std::shared_ptr<const LatentModel> latent_;

private:
    mutable Memo<int, Belief> belief_;
    mutable Memo<int, Model> model_;
    mutable Memo<int, Findings> findings_;
};

/// `samples` is for each of four chains.
std::unique_ptr<LatentFitting> startLatent(Inference inference, const std::shared_ptr<const LatentModel>& latent,
                                           int samples, std::uint64_t seed);

}  // namespace credence
