#pragma once

#include "core/base/known_part.h"
#include "core/models/distributions/family.h"
#include "core/models/distributions/typed_prior.h"
#include "core/models/distributions/weight_prior.h"

namespace credence {

/// The rows of a regression with groups. A row adds its level's effects, times its own values of the group's columns.
struct MultilevelRows {
    struct Grouping {
        Index levels = 0;
        std::vector<int> level;  ///< Of each row; −1 for one that has no effects.
        Matrix columns;
    };

    Matrix x;
    Vector offset;
    Vector y;
    std::vector<Grouping> groupings;
    Vector known;  ///< Each row's trials or standard error; empty if there are none.

    MultilevelRows select(const std::vector<std::size_t>& rows) const;
    /// Fewer rows that have the same sum of squared residuals, whatever the coefficients and the effects: the
    /// triangular factor of each set of rows that share their levels.
    MultilevelRows reduced() const;
};

/// Where each parameter stands in a vector of them. First come the global ones: the coefficients, the logarithm of
/// the noise if there is any, and for each group the logarithms of its spreads and its partial correlations as
/// inverse hyperbolic tangents. Then come each group's effects, a column at a time.
struct ParameterLayout {
    ParameterLayout(const MultilevelRows& rows, bool hasNoise);

    struct Group {
        Index width;
        Index levels;
        Index spreads;
        Index effects;

        /// Of columns i > j.
        Index correlation(Index i, Index j) const { return spreads + width + i * (i - 1) / 2 + j; }
        Index effect(Index column, Index level) const { return effects + column * levels + level; }
        /// The lower Cholesky factor of the covariance of a level's effects.
        Matrix factor(const Eigen::Ref<const Vector>& parameters) const;
        /// Under LKJ(1), a partial correlation with column j is Beta(b, b) on (−1, 1), with this b.
        double evenness(Index j) const { return 0.5 * static_cast<double>(width - j); }
    };

    /// 1 if there is none.
    double noiseOf(const Eigen::Ref<const Vector>& parameters) const {
        return globalsBeforeGroups() > coefficients ? std::exp(parameters[coefficients]) : 1;
    }
    Index globalsBeforeGroups() const { return groups.empty() ? globals : groups.front().spreads; }
    /// The linear predictor: a row for each of `rows`, and a column for each column of parameters.
    Matrix predictor(const MultilevelRows& rows, const Matrix& parameters) const {
        return predictorByDraw(rows, parameters.transpose()).transpose();
    }
    /// The same with a row for each draw, in `draws` and in the result. It is the quicker for many draws and few rows.
    Matrix predictorByDraw(const MultilevelRows& rows, const Matrix& draws) const;

    Index coefficients;
    Index globals;
    Index size;
    std::vector<Group> groups;
};

/// Whether a model has a noise or a dispersion to learn.
inline bool learnsScale(const Family& family, KnownPart known) {
    return family.hasScale() && known != KnownPart::Errors;
}

/// The priors that the user has stated, which are in the data's units. A missing one leaves the default.
struct StatedPriors {
    /// In the data's units it is `row` · (the model's coefficients) + `shift`. No earlier coefficient plays a part.
    struct Coefficient {
        TypedPrior prior;
        Vector row;
        double shift = 0;
    };

    std::map<Index, Coefficient> coefficients;
    std::optional<TypedPrior> noise;
    std::map<std::size_t, TypedPrior> spreads;  ///< By group.
    double unit = 1;                            ///< A noise or a spread of 1, in the data's units.
};

/// y scatters about the linear predictor. By default the intercept is normal, the noise and the groups' spreads are
/// half-normal, and their correlations are LKJ(1).
struct MultilevelModel {
    std::shared_ptr<const MultilevelRows> rows;
    std::shared_ptr<const MultilevelRows> fitted;  ///< The same, or under Gaussian noise the reduced ones.
    std::shared_ptr<const Family> family;
    bool hasIntercept = true;
    const WeightPrior* prior = &gaussianPrior();
    double interceptSd = 1;
    double priorSd = 1;
    double noisePriorSd = 1;
    double groupPriorSd = 1;
    KnownPart known = KnownPart::Nothing;
    StatedPriors stated;
    ParameterLayout layout{*rows, hasNoise()};

    bool hasNoise() const { return learnsScale(*family, known); }
    /// Whether every row has the same noise, which is added to the linear predictor.
    bool hasPlainNoise() const { return !family->hasLink() && known == KnownPart::Nothing; }
    /// What the family takes as that row's `sd`.
    double scaleAt(const MultilevelRows& some, Index row, double noise) const;
    Vector scalesAt(const MultilevelRows& some, Index row, const Vector& noises) const {
        return noises.unaryExpr([&](double noise) { return scaleAt(some, row, noise); });
    }
    /// For each column of parameters.
    Vector noisesOf(const Matrix& draws) const {
        return Vector::NullaryExpr(draws.cols(), [&](Index draw) { return layout.noiseOf(draws.col(draw)); });
    }
    /// A response for each of the rows, at this linear predictor.
    Numbers simulated(const MultilevelRows& some, const Vector& eta, double noise, RandomStream& stream) const;

    /// Null if that has its default.
    const TypedPrior* statedNoise() const { return stated.noise ? &*stated.noise : nullptr; }
    const TypedPrior* statedSpread(std::size_t group) const {
        const auto found = stated.spreads.find(group);
        return found == stated.spreads.end() ? nullptr : &found->second;
    }
    /// Whether every coefficient's prior is Gaussian.
    bool hasGaussianPriors() const;

    const WeightPrior& priorOf(Index coefficient) const {
        return hasIntercept && coefficient == 0 ? gaussianPrior() : *prior;
    }
    double scaleOf(Index coefficient) const { return hasIntercept && coefficient == 0 ? interceptSd : priorSd; }
    Vector priorDraw(RandomStream& stream) const;
};

}  // namespace credence
