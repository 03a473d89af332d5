#pragma once

#include "core/models/gp.h"
#include "core/models/state_space/kalman.h"

namespace credence {

/// The posterior for one input, in time and memory that are linear in the rows. It is exact if the kernel expands
/// exactly. Otherwise it is the exact posterior under the kernel's expansion.
class StateSpaceGp final : public GpPosterior {
public:
    /// `x` is in ascending order, and `space` is that of the prior's kernel.
    StateSpaceGp(GpPrior prior, const StateSpace& space, Vector x, Vector y, Vector errors);
    StateSpaceGp(const StateSpaceGp&) = delete;
    StateSpaceGp& operator=(const StateSpaceGp&) = delete;

    /// The evidence alone, which takes a third of the time.
    static GpEvidence evidenceOf(const GpPrior& prior, const StateSpace& space, std::span<const double> x,
                                 std::span<const double> y, std::span<const double> errors);

    const GpPrior& prior() const override { return prior_; }
    Vector mean(const Inputs& at) const override { return marginals(at).mean; }
    Marginals marginals(const Inputs& at) const override;
    Matrix covariance(const Inputs& at) const override { return smoother_->covariance(at); }
    Marginals summandMarginals(std::size_t summand, const Inputs& at) const override;

    const GpEvidence& evidence() const override { return smoother_->evidence; }
    Vector residuals() const override;
    double jitter() const override { return series_.noiseVariance - prior_.noiseSd * prior_.noiseSd; }
    std::optional<std::string> roundingNotice() const override;

    /// The rows' inputs.
    const Vector& x() const { return x_; }
    /// The marginals at `count` rows from `first` on, which the smoother has found already.
    Marginals atRows(Index first, Index count) const;

private:
    Vector noiseVariances(Index first, Index count) const;

    GpPrior prior_;
    Vector x_;
    Vector y_;  // minus any typed mean
    Vector errors_;
    Series series_;
    std::unique_ptr<const KalmanSmoother> smoother_;
};

/// The entries of a vector, or of a matrix with one column.
template <typename Dense>
std::span<const double> spanOf(const Dense& values) {
    return {values.data(), static_cast<std::size_t>(values.size())};
}

}  // namespace credence
