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
      y_(std::move(y)),
      errors_(std::move(errors)),
      series_(seriesOf(prior_, spanOf(x_), spanOf(y_), spanOf(errors_))),
      smoother_(KalmanSmoother::of(space, series_)) {}

GpEvidence StateSpaceGp::evidenceOf(const GpPrior& prior, const StateSpace& space, std::span<const double> x,
                                    std::span<const double> y, std::span<const double> errors) {
    return kalmanEvidence(space, seriesOf(prior, x, y, errors));
}

Marginals StateSpaceGp::marginals(const Inputs& at) const {
    Marginals result = smoother_->marginals(at, std::nullopt);
    result.mean.array() += prior_.mean;
    result.noiseVariance = Vector::Constant(at.rows(), square(prior_.noiseSd));
    return result;
}

Marginals StateSpaceGp::summandMarginals(std::size_t summand, const Inputs& at) const {
    Marginals result = smoother_->marginals(at, summand);
    result.noiseVariance = Vector::Constant(at.rows(), square(prior_.noiseSd));
    return result;
}

Vector StateSpaceGp::residuals() const {
    return Vector::NullaryExpr(x_.size(), [&](Index row) { return series_.noiseOf(row) * smoother_->weights[row]; });
}

Marginals StateSpaceGp::atRows(Index first, Index count) const {
    Marginals result{Vector(count), Vector(count), Vector::Constant(count, square(prior_.noiseSd))};
    for (Index i = 0; i < count; ++i) {
        const double noise = series_.noiseOf(first + i);
        result.mean[i] = y_[first + i] - noise * smoother_->weights[first + i];
        result.variance[i] = std::max(0.0, noise * (1 - noise * smoother_->precisions[first + i]));
    }
    return result;
}

std::optional<std::string> StateSpaceGp::roundingNotice() const {
    const double priorVariance = prior_.kernel.largestVariance({x_[0], x_[x_.size() - 1]});
    return varianceRoundingNotice(
        std::numeric_limits<double>::epsilon() * priorVariance * static_cast<double>(x_.size()),
        square(prior_.noiseSd));
}

}  // namespace credence
