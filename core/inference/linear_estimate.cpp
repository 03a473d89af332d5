#include "core/inference/linear_estimate.h"

#include "core/base/parallel.h"
#include "core/inference/scale_posterior.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

/// Each evaluation of the evidence costs the cube of the weights.
ScaleEffort effortFor(const LinearData& data) {
    if (data.weights() > 150) {
        return {};
    }
    return data.rows <= 60 && data.weights() <= 40 ? ScaleEffort{.proposals = 256, .points = 48}
                                                   : ScaleEffort{.proposals = 32, .points = 8};
}

/// The means and the standard deviations of the priors on the logarithms of the two scales.
std::pair<Vector2, Vector2> weakPriors(const LinearData& data, LinearScales given) {
    const auto targets = data.factor.col(data.weights());
    const double size = targets.norm() / std::sqrt(data.rows);
    // The first basis function is the constant, so the rest of the column is the targets' variation.
    const double spread = targets.tail(data.weights()).norm() / std::sqrt(data.rows);
    if (!(spread > 1e-12 * size)) {
        return {{std::log(given.priorSd), std::log(given.noiseSd)}, {weakPrior::signalSd, weakPrior::noiseSd}};
    }
    // A weight may be as large as the targets, or so small that all the functions together just reach them.
    const double logBasisSize = std::log(data.factor.leftCols(data.weights()).norm() / std::sqrt(data.rows));
    return {{std::log(weakPrior::signalShare * size) - logBasisSize / 2, std::log(weakPrior::noiseShare * spread)},
            {weakPrior::signalSd + std::abs(logBasisSize) / 2, weakPrior::noiseSd}};
}

}  // namespace

LinearEstimate::LinearEstimate(const LinearData& data, LinearScales given, bool priorFree, bool noiseFree)
    : LinearEstimate(given) {
    if (data.rows == 0) {
        return;
    }
    const std::vector<Index> free = filtered<Index>({0, 1}, [&](Index i) { return i == 0 ? priorFree : noiseFree; });
    const auto scalesAt = [&](const Vector& point) {
        Vector2 scales(given.priorSd, given.noiseSd);
        scales(free) = point.array().exp();
        return LinearScales{scales[0], scales[1]};
    };
    const auto posteriorAt = [&](const Vector& point) {
        const LinearScales scales = scalesAt(point);
        return LinearPosterior(data, scales.priorSd, scales.noiseSd);
    };
    const auto [means, sds] = weakPriors(data, given);
    const Vector2 lowest(-HUGE_VAL, means[1] + std::log(weakPrior::leastNoiseShare / weakPrior::noiseShare));
    const ScalePosterior posterior{.priorMean = means(free),
                                   .priorSd = sds(free),
                                   .lowest = lowest(free),
                                   .evidence = [&](const Vector& point) { return posteriorAt(point).logEvidence; },
                                   .evidenceWithGradient =
                                       [&](const Vector& point, Vector& gradient) {
                                           const LinearPosterior at = posteriorAt(point);
                                           gradient = at.evidenceGradient(free);
                                           return at.logEvidence;
                                       }};
    // The second start, with large weights and little noise, finds a close fit that the first would take for noise.
    const Vector2 closeFit = means + Vector2(2, -2).cwiseProduct(sds);
    const ScaleSample sample = sampleScales(posterior, {means(free), closeFit(free)}, effortFor(data));
    mode = scalesAt(sample.mode);
    members = transformed(sample.points, scalesAt);
    weights = sample.weights;
    logEvidence = sample.logEvidence;
}

double LinearEstimate::noiseSd() const {
    if (std::ranges::all_of(members, [&](LinearScales one) { return one.noiseSd == mode.noiseSd; })) {
        return mode.noiseSd;
    }
    return std::sqrt(weights.dot(toVector(transformed(members, [](LinearScales one) { return square(one.noiseSd); }))));
}

WeightBelief LinearEstimate::beliefGiven(const LinearData& data) const {
    const std::vector<WeightBelief> beliefs =
        transformed(members, [&](LinearScales one) { return LinearPosterior(data, one.priorSd, one.noiseSd).weights; });
    return beliefs.size() == 1 ? beliefs.front() : WeightBelief::mixtureOf(beliefs, weights);
}

std::size_t bestSpace(const std::vector<LinearSpace>& spaces, const Inputs& x, const Vector& y) {
    constexpr double clearGain = 1.2;
    Numbers evidences(spaces.size());
    parallelFor(std::ssize(spaces), [&](Index i) {
        evidences[i] = LinearEstimate(LinearData(spaces[i], x, y), {}, true, true).logEvidence;
    });
    std::size_t best = 0;
    for (std::size_t i = 1; i < spaces.size(); ++i) {
        best = evidences[i] > evidences[best] + clearGain ? i : best;
    }
    return best;
}

}  // namespace credence
