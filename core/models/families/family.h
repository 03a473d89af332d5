#pragma once

#include <memory>

#include "core/base/interval.h"
#include "core/base/random.h"
#include "core/math/distributions.h"
#include "core/math/matrix.h"

namespace credence {

/// How a target y scatters about a latent value f. `sd` is the row's scale of noise, which counts and labels ignore.
/// Immutable, so threads may share it.
class Family {
public:
    virtual ~Family() = default;

    /// ln p(y | f) by f, without the constant().
    virtual LogTerms at(double y, double f, double sd) const = 0;
    /// The part of ln p(y | f) that f does not change.
    virtual double constant(double y, double sd) const = 0;
    struct Total {
        double value;        ///< Without the terms that depend on y alone.
        double byLogSd = 0;  ///< Its derivative by ln sd.
    };
    /// The log-likelihood of rows that share their `sd`. Writes its derivative by each f.
    virtual Total total(const Vector& y, const Vector& f, double sd, Vector& slopes) const = 0;
    virtual double simulate(double f, double sd, RandomStream& stream) const = 0;

    /// A positive stand-in for the curvature, where that can be negative.
    virtual double weight(double y, double f, double sd) const { return at(y, f, sd).curvature; }
    /// Fisher's: the curvature, averaged over y.
    virtual double information(double f, double sd) const { return variance(f, sd); }
    virtual bool isLogConcave() const { return true; }

    /// E[y | f], which rises with f.
    virtual double mean(double f) const { return f; }
    virtual double variance(double f, double sd) const = 0;
    /// P(Y ≤ y | f)
    virtual double cdf(double y, double f, double sd) const = 0;
    /// A finite f that suits `count` targets of this sum.
    virtual double suiting(double sum, double count) const { return count > 0 ? sum / count : 0; }

    /// Whether y is a whole number with a link to f, and has no noise to set.
    virtual bool isDiscrete() const { return false; }
    /// Whether `sd` plays a part.
    virtual bool hasScale() const { return !isDiscrete(); }
    virtual Interval support() const { return {-largestValue, largestValue}; }
    /// The possible target that is nearest to y.
    double nearest(double y) const { return support().clamp(isDiscrete() ? std::round(y) : y) + 0.0; }

    struct Moments {
        double mean;      ///< Of E[y | f].
        double variance;  ///< Likewise.
        double noise;     ///< The mean of Var[y | f].
    };
    virtual Moments moments(Normal f, double sd) const { return {f.mean, square(f.sd), variance(f.mean, sd)}; }
};

std::shared_ptr<const Family> gaussianFamily();
std::shared_ptr<const Family> studentFamily(double nu);
std::shared_ptr<const Family> poissonFamily();
std::shared_ptr<const Family> bernoulliFamily();
/// Its `sd` is the dispersion: the coefficient of variation of the rate.
std::shared_ptr<const Family> negativeBinomialFamily();

}  // namespace credence
