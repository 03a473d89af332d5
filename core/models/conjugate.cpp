#include "core/models/conjugate.h"

#include "core/math/statistics.h"

namespace credence {

CoinPosterior::CoinPosterior(Beta prior, double heads, double tails)
    : belief{prior.alpha + heads, prior.beta + tails}, logEvidence(belief.logNormaliser() - prior.logNormaliser()) {}

MeanPosterior::MeanPosterior(Normal prior, double noiseSd, std::span<const double> observations) : belief(prior) {
    if (!observations.empty()) {
        const auto n = static_cast<double>(observations.size());
        const Normal likelihood{meanOf(observations), noiseSd / std::sqrt(n)};
        const double spread = std::hypot(prior.sd, likelihood.sd);
        dataWeight = square(prior.sd / spread);
        belief = {.mean = dataWeight * likelihood.mean + square(likelihood.sd / spread) * prior.mean,
                  .sd = prior.sd / spread * likelihood.sd};
        // The sample mean's density, times that of the scatter about it, which does not involve μ.
        const double scatter = -0.5 * n * square(sdOf(observations) / noiseSd) -
                               (n - 1) * (std::log(noiseSd) + 0.5 * logTwoPi) - 0.5 * std::log(n);
        logEvidence = Normal{prior.mean, spread}.logDensity(likelihood.mean) + scatter;
    }
    predictive = {belief.mean, std::hypot(belief.sd, noiseSd)};
}

}  // namespace credence
