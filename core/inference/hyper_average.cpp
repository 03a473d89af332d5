#include "core/inference/hyper_average.h"

#include "core/base/parallel.h"
#include "core/math/maximise.h"
#include "core/models/model_average.h"

namespace credence {
namespace {

/// Each climbs a little from a draw of the prior, so that chains start apart but not on a cliff.
std::vector<ChainStart> hyperStarts(const HyperModel& model, double sd, std::uint64_t seed) {
    const Matrix normals = DrawSource{.seed = seed, .count = posteriorChainCount}.normals(model.centre.size());
    const Vector reach = Vector::Constant(model.centre.size(), 8);
    std::vector<ChainStart> starts;
    for (const auto& start : normals.colwise()) {
        starts.push_back({model.posterior(sd), maximise(model.posterior(sd), start, {-reach, reach}, 3).best()});
    }
    return starts;
}

}  // namespace

LogDensity HyperModel::posterior(double sd) const {
    return [model = *this, sd](const Vector& z, Vector& gradient) {
        try {
            const double value = model.evidence(model.centre + sd * z, gradient) - 0.5 * z.squaredNorm();
            gradient = sd * gradient - z;
            return value;
        } catch (const NumericalError&) {
            gradient.setZero(z.size());
            return -HUGE_VAL;
        }
    };
}

HyperAverage::HyperAverage(HyperModel model, double sd, int samples, std::uint64_t seed, Index members)
    : hyper_(std::move(model)),
      sd_(sd),
      members_(members),
      chains_(posteriorChains(hyperStarts(hyper_, sd, seed), samples, seed, targetAcceptanceFor(false))) {}

Matrix HyperAverage::points() const {
    return hasDraws() ? Matrix((sd_ * chains_.draws(done() ? members_ : 16).cast<double>()).colwise() + hyper_.centre)
                      : Matrix(hyper_.centre);
}

const Model& HyperAverage::model() const {
    return model_(revision(), [this] {
        const Matrix chosen = points();
        std::vector<std::shared_ptr<const Predictive>> members(chosen.cols());
        parallelFor(chosen.cols(), [&](Index i) { members[i] = hyper_.predictive(chosen.col(i)); });
        return Model{.values = std::make_shared<ModelAverage>(members, Vector::Zero(chosen.cols()))};
    });
}

const Findings& HyperAverage::findings() const {
    return findings_(revision(),
                     [this] { return samplingFindings(chains_, hasDraws() ? "" : "the fit at the sliders"); });
}

}  // namespace credence
