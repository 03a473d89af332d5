#include "core/models/state_space/state_space_gp.h"

#include "core/math/distributions.h"

namespace credence {
namespace {

/// Below this share of the prior variance, rounding could make an innovation's variance negative.
constexpr double leastNoiseShare = 1e-14;

Series seriesOf(const GpPrior& prior, std::span<const double> x, std::span<const double> y,
                std::span<const double> errors) {
    const double leastNoise = leastNoiseShare * prior.kernel.largestVariance({x.front(), x.back()});
    const double leastKnown = errors.empty() ? 0 : square(std::ranges::min(errors));
    return {.x = x,
            .y = y,
            .errors = errors,
            .mean = prior.mean,
            .noiseVariance = std::max(square(prior.noiseSd), leastNoise - leastKnown)};
}

}  // namespace

StateSpaceGp::StateSpaceGp(GpPrior prior, const StateSpace& space, Vector x, Vector y, Vector errors)
    : prior_(std::move(prior)),
      x_(std::move(x)),
      y_(prior_.kernel.hasTypedMean() ? Vector(y - prior_.kernel.typedMeanAt(x_)) : std::move(y)),
      errors_(std::move(errors)),
      series_(seriesOf(prior_, spanOf(x_), spanOf(y_), spanOf(errors_))),
      smoother_(KalmanSmoother::of(space, series_)) {}

GpEvidence StateSpaceGp::evidenceOf(const GpPrior& prior, const StateSpace& space, std::span<const double> x,
                                    std::span<const double> y, std::span<const double> errors) {
    if (prior.kernel.hasTypedMean()) {
        const Vector rest = toVector(y) - prior.kernel.typedMeanAt(toVector(x));
        return kalmanEvidence(space, seriesOf(prior, x, spanOf(rest), errors));
    }
    return kalmanEvidence(space, seriesOf(prior, x, y, errors));
}

Marginals StateSpaceGp::marginals(const Inputs& at) const {
    Marginals result = smoother_->marginals(at, std::nullopt);
    result.mean += prior_.meanAt(at);
    result.noiseVariance = Vector::Constant(at.rows(), square(prior_.noiseSd));
    return result;
}

Marginals StateSpaceGp::summandMarginals(std::size_t summand, const Inputs& at) const {
    Marginals result = smoother_->marginals(at, summand);
    result.noiseVariance = Vector::Constant(at.rows(), square(prior_.noiseSd));
    return result;
}

Vector StateSpaceGp::residuals() const {
    return noiseVariances(0, x_.size()).cwiseProduct(smoother_->weights);
}

Vector StateSpaceGp::noiseVariances(Index first, Index count) const {
    Vector variances = Vector::Constant(count, series_.noiseVariance);
    if (errors_.size() > 0) {
        variances += errors_.segment(first, count).cwiseAbs2();
    }
    return variances;
}

Marginals StateSpaceGp::atRows(Index first, Index count) const {
    const Eigen::ArrayXd noise = noiseVariances(first, count);
    return {(y_.segment(first, count) + prior_.kernel.typedMeanAt(x_.segment(first, count))).array() -
                noise * smoother_->weights.segment(first, count).array(),
            (noise * (1 - noise * smoother_->precisions.segment(first, count).array())).max(0.0),
            Vector::Constant(count, square(prior_.noiseSd))};
}

std::optional<std::string> StateSpaceGp::roundingNotice() const {
    const double priorVariance = prior_.kernel.largestVariance({x_[0], x_[x_.size() - 1]});
    return varianceRoundingNotice(
        std::numeric_limits<double>::epsilon() * priorVariance * static_cast<double>(x_.size()),
        square(prior_.noiseSd));
}

}  // namespace credence
