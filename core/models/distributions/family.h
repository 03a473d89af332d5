#pragma once

#include <memory>

#include "core/base/interval.h"
#include "core/base/random.h"
#include "core/math/distributions.h"
#include "core/math/matrix.h"

namespace credence {

/// What f is: E[y | f] itself, its logarithm, or its log odds.
enum class LinkFunction { Identity, Log, Logit };

/// How a target y scatters about a latent value f. `sd` is the row's scale. Without a link it is the noise, in the
/// units of y. Under a link it is a dispersion, which has no units, and some families ignore it. For the binomial it is
/// the number of trials. Immutable, so threads may share it.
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
    /// The sum of at() over rows that each have their own `sd`. Writes its derivative by each f.
    virtual double totalOfRows(const Vector& y, const Vector& f, const Vector& sds, Vector& slopes) const {
        slopes.resize(y.size());
        double value = 0;
        for (Index row = 0; row < y.size(); ++row) {
            const LogTerms terms = at(y[row], f[row], sds[row]);
            value += terms.value;
            slopes[row] = terms.slope;
        }
        return value;
    }

    /// ln p(y | f) of one target, with its constant, for each of many values of f and `sd`.
    virtual Vector logLikelihoods(double y, const Vector& f, const Vector& sds) const {
        const std::optional<double> shared =
            sds.size() > 0 && (sds.array() == sds[0]).all() ? std::optional(constant(y, sds[0])) : std::nullopt;
        return f.binaryExpr(
            sds, [&](double each, double sd) { return at(y, each, sd).value + (shared ? *shared : constant(y, sd)); });
    }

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

    virtual LinkFunction link() const { return LinkFunction::Identity; }
    /// If so, the targets are never standardised, and their scatter is not noise that is added to f.
    bool hasLink() const { return link() != LinkFunction::Identity; }
    /// Whether y is a whole number.
    virtual bool isDiscrete() const { return false; }
    /// Whether a Gaussian prior on f gives a posterior in closed form.
    virtual bool isGaussian() const { return false; }
    /// Whether `sd` plays a part.
    virtual bool hasScale() const { return !isDiscrete(); }
    virtual Interval support() const { return {-largestValue, largestValue}; }
    /// The possible targets, to end the sentence "… but this likelihood takes".
    virtual const char* supportInWords() const { return "any number"; }
    /// The possible target that is nearest to y.
    double nearest(double y) const { return support().clamp(isDiscrete() ? std::round(y) : y) + 0.0; }

    struct Moments {
        double mean;      ///< Of E[y | f].
        double variance;  ///< Likewise.
        double noise;     ///< The mean of Var[y | f].
    };
    virtual Moments moments(Normal f, double sd) const { return {f.mean, square(f.sd), variance(f.mean, sd)}; }
};

/// A family with a log link.
class LogLinkFamily : public Family {
public:
    LinkFunction link() const final { return LinkFunction::Log; }
    double mean(double f) const final { return std::exp(std::min(f, largestExponent)); }

protected:
    /// The shape of the gamma distribution whose standard deviation is `dispersion` times its mean.
    static double shapeOf(double dispersion) {
        constexpr Interval shapes{1e-8, 1e8};
        return dispersion > 0 ? shapes.clamp(1 / square(dispersion)) : shapes.high;
    }

    /// The mean and the variance of e^f, with no noise.
    Moments logNormalMoments(Normal f) const {
        const double centre = mean(f.mean + square(f.sd) / 2);
        return {centre, square(centre) * std::expm1(std::min(square(f.sd), largestExponent)), 0};
    }

private:
    /// Beyond this a variance would overflow. It is far above any measurement.
    static constexpr double largestExponent = 200;
};

/// A family of counts, with a log link.
class CountFamily : public LogLinkFamily {
public:
    double suiting(double sum, double count) const final { return count > 0 ? std::log((sum + 0.5) / count) : 0; }
    bool isDiscrete() const final { return true; }
    Interval support() const final { return {0, 1e12}; }
    const char* supportInWords() const final { return "counts, which are whole numbers from 0 to 10¹²"; }
};

std::shared_ptr<const Family> gaussianFamily();

}  // namespace credence
