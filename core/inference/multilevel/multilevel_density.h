#pragma once

#include "core/models/multilevel.h"

namespace credence {

/// A multilevel model's joint density, at a position that has the global parameters and then a coordinate v for each
/// effect. Given the effects before it, one has the prior N(m, d²) and is m + d z. At first z = v, which is the
/// non-centred form. It has buffers, so each thread needs a copy.
class MultilevelDensity {
public:
    explicit MultilevelDensity(MultilevelModel multilevel);

    /// From now on z has the mean and the spread, for a standard normal v, that it would have if the likelihood were a
    /// parabola about the linear predictor `eta`. A level with no rows is then non-centred, one with many is held
    /// by them, and neither is tied to the coefficients or to its group's spread. Any such choice is exact.
    void followRows(const Vector& parameters, const Vector& eta);
    /// From now on v is the effect itself, in units of the spread in `parameters`.
    void centre(const Vector& parameters);

    double operator()(const Vector& position, Vector& gradient);
    /// With the effects in place of their coordinates. It holds until the next call.
    const Vector& parametersAt(const Vector& position);

    MultilevelModel model;
    Vector standInPrecisions;  ///< If there are any, the coefficients have these Gaussian priors instead.
    bool roundsPole = false;   ///< In the value too, and not just in the gradient.
    double leastNoise = 0;     ///< The targets count as rounded to this, so that a perfect fit has a posterior.

private:
    /// One column of one group. For each level, a = floor + ρ I d², r = ρ (pull − I m) and z = d r / a + v / √a.
    struct EffectBlock {
        std::size_t group;
        Index column;
        Vector information;  ///< I
        Vector target;       ///< The pull, if the predictor so far were 0.
        Vector weights;      ///< How each row's predictor lessens its level's pull; empty if none does.
        Eigen::ArrayXd m;
        Eigen::ArrayXd a;
        Eigen::ArrayXd r;
    };

    void forwards(EffectBlock& block, const Vector& position);
    double backwards(const EffectBlock& block, const Vector& position, Vector& gradient);
    /// Sets byEta_, and the gradient by the noise.
    double addLikelihood(const Vector& position, Vector& gradient);
    double addCoefficientPrior(Index j, const Vector& position, Vector& gradient) const;
    /// By its logarithm. It is half-normal unless one is stated.
    double addScalePrior(const TypedPrior* stated, double halfNormalSd, double logarithm, double& slope) const;
    double addPriors(const Vector& position, Vector& gradient) const;

    std::vector<EffectBlock> blocks_;
    double floor_ = 1;
    bool followsNoise_ = false;  // whether ρ is the noise's precision, or 1
    double constant_ = 0;

    double rho_ = 1;
    Vector parameters_;
    Vector eta_;
    Vector byEta_;
    Vector byLevel_;
    Vector byM_;
    std::vector<Matrix> factors_;
    std::vector<Matrix> byFactor_;
    std::vector<Matrix> z_;  // a row for each level
    std::vector<Matrix> byZ_;
};

}  // namespace credence
