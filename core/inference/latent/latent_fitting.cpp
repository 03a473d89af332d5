#include "core/inference/latent/latent_fitting.h"

#include "core/inference/latent/latent_vi.h"
#include "core/inference/latent/local_scales.h"
#include "core/inference/sampling/posterior_chains.h"
#include "core/math/statistics.h"
#include "core/models/sampled.h"

namespace credence {
namespace {

void noteRivals(Findings& findings, const LatentMode& mode) {
    if (!mode.rivals.empty()) {
        if (findings.alarm.empty()) {
            findings.alarm = "One of several modes";
        }
        findings.notices.emplace_back(
            "The posterior has another mode of some weight, which one Gaussian cannot cover. Compare with inference "
            "hmc.");
    }
}

class VariationalFitting final : public LatentFitting {
public:
    explicit VariationalFitting(std::shared_ptr<const LatentModel> latent)
        : LatentFitting(std::move(latent)), vi_(latent_->problem, latent_->mode) {}

    bool done() const override { return vi_.done(); }
    void advance() override {
        vi_.step();
        ++steps_;
    }
    int revision() const override { return steps_; }

private:
    Belief currentBelief() const override { return {vi_.belief()}; }

    Findings currentFindings() const override {
        Findings found = variationalFindings(vi_.elbo() + latent_->logJacobian, vi_.converged(), done());
        noteRivals(found, latent_->mode);
        return found;
    }

    LatentVi vi_;
    int steps_ = 0;
};

/// NUTS in coordinates z with w = mode + root · z, in which the posterior is roughly a standard normal.
class SampledFitting final : public LatentFitting {
public:
    SampledFitting(std::shared_ptr<const LatentModel> latent, int samples, std::uint64_t seed)
        : LatentFitting(std::move(latent)),
          frame_(roughGaussian(latent_->problem, latent_->mode.gaussian.mean)),
          chains_(posteriorChains(starts(seed), samples, seed, targetAcceptanceFor(latent_->problem.prior->isGaussian),
                                  latent_->problem.prior->drawPrecision != nullptr
                                      ? localScaleSampler(latent_->problem, frame_)
                                      : nutsStep)) {}

    TrainingProgress progress() const override { return chains_.progress(); }
    void advance() override {
        chains_.advanceTo(
            std::min(progress().total,
                     progress().done + std::max(1, 40'000 / static_cast<int>(1000 + latent_->problem.design.size()))));
    }
    int revision() const override { return progress().done; }

private:
    /// Rival modes get chains of their own, so that R-hat shows whether chains pass between them.
    std::vector<ChainStart> starts(std::uint64_t seed) const {
        const LatentProblem& problem = latent_->problem;
        const LogDensity target = [this, &problem](const Vector& z, Vector& gradient) {
            const Vector w = frame_.mean + frame_.root * z;
            Vector slope;
            const double value = problem.logDensity(w, slope);
            gradient.noalias() = frame_.root.transpose() * slope;
            return value;
        };
        const Matrix watched = problem.weightsMatter || problem.y.size() == 0
                                   ? frame_.root
                                   : product(problem.design(sampleRows(problem.y.size(), 50), everything), frame_.root);
        const std::vector<Vector> modes = concatenated({frame_.mean}, latent_->mode.rivals);
        const Matrix normals = DrawSource{.seed = seed, .count = posteriorChainCount}.normals(problem.weights());
        std::vector<ChainStart> all;
        for (Index chain = 0; chain < normals.cols(); ++chain) {
            const Vector centre =
                frame_.root.triangularView<Eigen::Upper>().solve(modes[chain % modes.size()] - frame_.mean);
            all.push_back({target, plausibleStart(target, centre, normals.col(chain)),
                           [watched](const Vector& z) -> Vector { return watched * z; }});
        }
        return all;
    }

    bool hasDraws() const { return done() || chains_.kept() >= 50; }

    Belief currentBelief() const override {
        if (!hasDraws()) {
            return LatentFitting::currentBelief();
        }
        const Matrix draws =
            product(frame_.root, chains_.draws(done() ? 4000 : 200).cast<double>()).colwise() + frame_.mean;
        return {momentsOf(draws), draws};
    }

    Findings currentFindings() const override { return samplingFindings(chains_, hasDraws() ? "" : laplaceStandIn); }

    WeightBelief frame_;
    ChainSet chains_;
};

}  // namespace

const Model& LatentFitting::model() const {
    return model_(revision(),
                  [this] { return Model{.values = latent_->predictive(belief().gaussian, belief().draws)}; });
}

Findings LatentFitting::currentFindings() const {
    const LatentMode& mode = latent_->mode;
    Findings found = laplaceFindings(mode.logEvidence + latent_->logJacobian, mode.converged);
    noteRivals(found, mode);
    return found;
}

std::unique_ptr<LatentFitting> startLatent(Inference inference, const std::shared_ptr<const LatentModel>& latent,
                                           int samples, std::uint64_t seed) {
    if (inference == Inference::Hmc) {
        return std::make_unique<SampledFitting>(latent, samples, seed);
    }
    return inference == Inference::Vi ? std::make_unique<VariationalFitting>(latent)
                                      : std::make_unique<LatentFitting>(latent);
}

}  // namespace credence
