#include "core/inference/networks/gauss_newton.h"
#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"

namespace credence {
namespace {

constexpr Index maxFullWeights = 5000;

Index firstFree(const Architecture& architecture, const TrainingSettings& settings) {
    return architecture.seesPictures() || architecture.weights() > settings.mostFullWeights
               ? architecture.layers().back().offset
               : 0;
}

/// A Gaussian at the MAP, whose precision is the Gauss–Newton matrix A = Σ Jᵀ Λ J + the prior's.
class Laplace final : public MapTrainer {
public:
    Laplace(const NetworkProblem& problem, const TrainingSettings& settings)
        : MapTrainer(problem, settings),
          first_(firstFree(problem.architecture, settings)),
          free_(problem.architecture.weights() - first_) {}

    NetworkBelief belief(Index count) const override {
        // A large matrix waits for the end of training, so that the frames keep coming.
        const auto size = static_cast<double>(free_);
        if (!finished() && size * size * (size + static_cast<double>(problem_.rows())) > 1e8) {
            return MapTrainer::belief(count);
        }
        const auto gaussian = curvature();
        MatrixF draws = parameters().replicate(1, count);
        draws.bottomRows(free_) +=
            gaussian->precision.solveUpper(mirroredNormals(free_, count, settings_.seed).cast<double>()).cast<float>();
        NetworkBelief result = NetworkBelief::evenly(std::move(draws));
        if (settings_.linearised) {
            result.linearisation = gaussian;
        }
        return result;
    }

    Findings findings() const override {
        Findings result;
        if (first_ > 0 && !problem_.pictures) {
            result.notices = {"With over " + counted(settings_.mostFullWeights, "weight") +
                              ", Laplace treats only the last layer as uncertain."};
        }
        if (!finished()) {
            return result;
        }
        if (const double jitter = curvature()->precision.jitter(); jitter > 0) {
            result.notices.push_back(fmt::format(
                "Laplace's precision was singular to rounding, so {} was added to its diagonal, which narrows the "
                "standard deviation. Lower prior_sd, or raise noise_sd.",
                formatNumber(jitter, 2)));
        }
        // ln p(y | w) + ln p(w) + ½ ln |2π A⁻¹|, over the free weights; the 2π cancel.
        VectorF unused = VectorF::Zero(parameters().size());
        const auto priorSd = problem_.priorSd.tail(free_).cast<double>().array();
        const double fit = DataLoss(problem_)(parameters(), {0, problem_.rows()}, 1, unused);
        const double prior =
            0.5 * ((parameters() - centre_).tail(free_).cast<double>().array() / priorSd).square().sum() +
            priorSd.log().sum();
        result.logEvidence = problem_.rows() == 0 ? 0 : -fit - prior - 0.5 * curvature()->precision.logDeterminant();
        return result;
    }

    void setNoiseSd(double noiseSd) override {
        problem_.likelihood.noiseSd = noiseSd;
        cached_ = nullptr;
    }

private:
    std::shared_ptr<const Curvature> curvature() const {
        if (!cached_ || cached_->mode != parameters()) {
            cached_ = gaussNewtonCurvature(problem_, parameters(), first_);
        }
        return cached_;
    }

    Index first_;
    Index free_;
    mutable std::shared_ptr<const Curvature> cached_;
};

double laplaceBytes(const Architecture& architecture, const TrainingSettings& settings, double rows) {
    const Index free = architecture.weights() - firstFree(architecture, settings);
    refuseIf(free > maxFullWeights, "The limit of Laplace is 5,000 weights in the last layer: make hidden smaller.",
             ErrorCode::PastLimit);
    return networkBytes(architecture, Network::batchLimit, 3, rows) +
           3 * sizeof(double) * static_cast<double>(free * free);
}

}  // namespace

Method laplaceMethod() {
    return networkMethod("laplace", "Laplace", "Lap", {.hasCurvature = true, .needsWholeRun = true},
                         {"Decay", laplaceBytes, makeMethod<Laplace>});
}

}  // namespace credence
