#pragma once

#include "core/models/conditioning.h"
#include "core/models/kernels/kernel.h"
#include "core/models/predictive.h"

namespace credence {

/// y = mean + f(x) + noise, with f drawn from the kernel. The kernel's expression may add a typed mean.
struct GpPrior {
    Kernel kernel;
    double noiseSd = 0;
    double mean = 0;

    Vector meanAt(const Inputs& x) const { return kernel.typedMeanAt(x).array() + mean; }
};

/// A Gaussian belief about a function. Immutable, so threads may share it.
class GpBelief : public Predictive {
public:
    virtual const GpPrior& prior() const = 0;
    virtual Matrix covariance(const Inputs& at) const = 0;
    /// The belief about one summand of the kernel, without the prior mean.
    virtual Marginals summandMarginals(std::size_t summand, const Inputs& at) const = 0;

    /// `at` should be in order along the axis, for draws that morph in place.
    Matrix draws(const Inputs& at, const DrawSource& source) const override;
    /// Draws cost the cube of their places, so these take every `stride`-th one.
    virtual std::pair<Marginals, Matrix> marginalsAndDraws(const Inputs& at, Index stride,
                                                           const DrawSource& source) const;

protected:
    /// Draws at every `stride`-th place. `covarianceOf` gives the covariance of the places that it names.
    Matrix drawsAbout(const Vector& mean, const Inputs& at, Index stride, const DrawSource& source,
                      const std::function<Matrix(const std::vector<Index>&)>& covarianceOf) const;
};

/// How far an approximate posterior may be from the exact one.
struct GpError {
    double standardDeviations = 0;  ///< Of the mean and the standard deviation of f, as a share of the latter.
    double logEvidence = 0;

    bool isTolerable() const { return standardDeviations < 0.02 && logEvidence < 0.5; }
};

/// The belief that Gaussian noise leads to: the one interface to every solver.
class GpPosterior : public virtual GpBelief {
public:
    virtual const GpEvidence& evidence() const = 0;
    /// The targets minus the posterior mean.
    virtual Vector residuals() const = 0;
    /// The variance that had to be added to the noise.
    virtual double jitter() const = 0;
    /// Nothing if the results stand clear of rounding.
    virtual std::optional<std::string> roundingNotice() const = 0;

    /// As measured, where the solver was chosen automatically and is not exact.
    GpError error;
};

/// A belief that is held as one about the function's values at some support points.
class SupportedGp : public virtual GpBelief {
public:
    const GpPrior& prior() const override { return prior_; }
    const Inputs& support() const { return support_; }

    Vector mean(const Inputs& at) const override;
    Marginals marginals(const Inputs& at) const override;
    Matrix covariance(const Inputs& at) const override;
    Marginals summandMarginals(std::size_t summand, const Inputs& at) const override;
    /// The draws share the marginals' work.
    std::pair<Marginals, Matrix> marginalsAndDraws(const Inputs& at, Index stride,
                                                   const DrawSource& source) const override;

protected:
    SupportedGp(GpPrior prior, Inputs support, Conditioning given);

    /// W for which the covariance is K** − Vᵀ V + Wᵀ W, given V = L⁻¹ K*: the uncertainty that is left about the
    /// support.
    virtual Matrix unresolved(const Matrix& explained) const = 0;
    /// May improve variances that are the small difference of two large terms.
    virtual void refine(const Inputs& /*at*/, Vector& /*variances*/) const {}

    GpPrior prior_;
    Inputs support_;
    Conditioning given_;  ///< On the values at the support.

private:
    using Projection = Conditioning::Projection;

    Projection project(const Kernel& kernel, const Inputs& at) const;
    Marginals marginalsOf(const Kernel& kernel, const Inputs& at, const Projection& projection) const;
    Matrix covarianceOf(const Inputs& at, const Matrix& explained) const;
};

/// The exact posterior, in O(n³).
class ExactGp final : public SupportedGp, public GpPosterior {
public:
    /// Throws NumericalError if K + σ²I stays indefinite under the largest allowed jitter.
    /// `errors`, unless it is empty, has each row's known standard deviation, which adds to the noise.
    ExactGp(const GpPrior& prior, const Inputs& x, const Vector& y, const Vector& errors = {});

    /// The posterior for these data in O(n²), if they are its own and one more point, under the same kernel and noise.
    /// Null otherwise.
    std::unique_ptr<ExactGp> withOneMore(const GpPrior& prior, const Inputs& x, const Vector& y) const;

    const GpEvidence& evidence() const override { return given_.evidence; }
    Vector residuals() const override { return noiseVariances().cwiseProduct(given_.weights); }
    double jitter() const override { return given_.factor.jitter(); }
    std::optional<std::string> roundingNotice() const override;
    /// Of the evidence, by the kernel's values and then by the noise sd.
    Vector evidenceGradient() const { return gradientFrom(given_.evidenceSensitivity()); }
    /// The same, and then by the logarithm of a scale that divides each input.
    Vector evidenceGradientWithScales() const;

private:
    Vector gradientFrom(const Matrix& sensitivity) const;
    Vector noiseVariances() const;
    ExactGp(const GpPrior& prior, const Inputs& x, const Vector& y, Cholesky factor);

    Matrix unresolved(const Matrix& explained) const override { return Matrix::Zero(0, explained.cols()); }
    void refine(const Inputs& at, Vector& variances) const override;

    Vector errors_;
};

}  // namespace credence
