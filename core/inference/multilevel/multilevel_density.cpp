#include "core/inference/multilevel/multilevel_density.h"

#include <numbers>

namespace credence {
namespace {

template <typename Values>
void sumByLevel(const MultilevelRows::Grouping& grouping, const Values& values, Vector& sums) {
    sums.setZero(grouping.levels);
    for (Index row = 0; row < values.size(); ++row) {
        sums[grouping.level[row]] += values[row];
    }
}

/// eta += column · (each row's level's effect)
void addByLevel(const MultilevelRows::Grouping& grouping, const double* column, const double* effects, Vector& eta) {
    for (Index row = 0; row < eta.size(); ++row) {
        eta[row] += column[row] * effects[grouping.level[row]];
    }
}

}  // namespace

MultilevelDensity::MultilevelDensity(MultilevelModel multilevel) : model(std::move(multilevel)) {
    const auto& groups = model.layout.groups;
    for (std::size_t g = 0; g < groups.size(); ++g) {
        for (Index k = 0; k < groups[g].width; ++k) {
            blocks_.push_back({g, k, Vector::Zero(groups[g].levels), Vector::Zero(groups[g].levels)});
        }
        z_.emplace_back(groups[g].levels, groups[g].width);
        factors_.emplace_back(groups[g].width, groups[g].width);
    }
    byZ_ = z_;
    byFactor_ = factors_;
    // A later block follows the earlier ones exactly, which does most good where there are most levels.
    std::ranges::stable_sort(blocks_, {}, [&](const EffectBlock& block) { return groups[block.group].levels; });

    const Vector& y = model.rows->y;
    constant_ = -0.5 * logTwoPi * static_cast<double>(model.layout.size - model.layout.globals);
    if (model.known != KnownPart::Nothing) {
        for (Index row = 0; row < y.size(); ++row) {
            constant_ += model.family->constant(y[row], model.hasNoise() ? 1 : model.rows->known[row]);
        }
        return;
    }
    constant_ -= model.family->total(y, Vector::Zero(y.size()), 1, byEta_).value;
    for (const double target : y) {
        constant_ += model.family->at(target, 0, 1).value + model.family->constant(target, 1);
    }
}

void MultilevelDensity::followRows(const Vector& parameters, const Vector& eta) {
    const MultilevelRows& rows = *model.fitted;
    followsNoise_ = model.hasPlainNoise();
    floor_ = 1;
    const double sd = model.layout.noiseOf(parameters);
    const double unit = followsNoise_ ? square(sd) : 1;
    Vector weights(eta.size());
    Vector pulls(eta.size());
    for (Index row = 0; row < eta.size() && !blocks_.empty(); ++row) {
        const double scale = model.scaleAt(rows, row, sd);
        weights[row] = unit * model.family->weight(rows.y[row], eta[row], scale);
        pulls[row] = unit * model.family->at(rows.y[row], eta[row], scale).slope;
    }
    Vector soFar = eta;
    for (std::size_t i = blocks_.size(); i-- > 0;) {
        auto& block = blocks_[i];
        const MultilevelRows::Grouping& grouping = rows.groupings[block.group];
        const Vector column = grouping.columns.col(block.column);
        block.weights = weights.cwiseProduct(column);
        sumByLevel(grouping, block.weights.cwiseProduct(column), block.information);
        sumByLevel(grouping, column.cwiseProduct(pulls) + block.weights.cwiseProduct(soFar), block.target);
        addByLevel(grouping, Vector(-column).data(),
                   &parameters[model.layout.groups[block.group].effect(block.column, 0)], soFar);
    }
}

void MultilevelDensity::centre(const Vector& parameters) {
    followsNoise_ = false;
    floor_ = 0;
    for (EffectBlock& block : blocks_) {
        block.information.setConstant(
            std::exp(-2 * parameters[model.layout.groups[block.group].spreads + block.column]));
        block.target.setZero();
        block.weights.resize(0);
    }
}

void MultilevelDensity::forwards(EffectBlock& block, const Vector& position) {
    const MultilevelRows::Grouping& grouping = model.fitted->groupings[block.group];
    const Index k = block.column;
    const Index first = model.layout.groups[block.group].effect(k, 0);
    const Matrix& factor = factors_[block.group];
    Matrix& z = z_[block.group];
    const double d = factor(k, k);

    sumByLevel(grouping, block.weights.cwiseProduct(eta_.head(block.weights.size())), byLevel_);
    block.m = z.leftCols(k).lazyProduct(factor.row(k).head(k).transpose());
    block.a = floor_ + rho_ * square(d) * block.information.array();
    block.r = rho_ * ((block.target - byLevel_).array() - block.information.array() * block.m);
    z.col(k) = d * block.r / block.a + position.segment(first, z.rows()).array() / block.a.sqrt();
    parameters_.segment(first, z.rows()) = block.m + d * z.col(k).array();
    addByLevel(grouping, &grouping.columns(0, k), &parameters_[first], eta_);
}

const Vector& MultilevelDensity::parametersAt(const Vector& position) {
    parameters_ = position;
    if (blocks_.empty()) {
        return parameters_;
    }
    eta_ = model.fitted->offset;
    eta_.noalias() += model.fitted->x * position.head(model.layout.coefficients);
    rho_ = followsNoise_ ? 1 / square(model.layout.noiseOf(position)) : 1;
    for (std::size_t g = 0; g < factors_.size(); ++g) {
        factors_[g] = model.layout.groups[g].factor(position);
    }
    for (EffectBlock& block : blocks_) {
        forwards(block, position);
    }
    return parameters_;
}

/// The chain rule through forwards(). It returns the block's own terms: the prior of z, and ln dz/dv.
///
/// For each level, with information I, forwards() computes
///     a = floor + ρ I d²,    r = ρ (pull − I m),    z = d r / a + v / √a,    effect = m + d z,
/// and the block's own terms are −½ z² − ½ ln a. Write byX for the derivative of the log density by X. Then
///     byZ = (from later blocks) + d byEffect − z
///     byV = byZ / √a
///     byR = byZ d / a
///     byA = −(byZ d r / a + ½ byZ v / √a + ½) / a = −(byR r + ½ byV v + ½) / a
///     byM = byEffect − ρ I byR
///     byD = Σ (byEffect z + byZ r / a + 2 ρ I d byA)
///     byLogRho = Σ (byR r + ρ I d² byA).
/// The pull falls as the linear predictor so far rises, which passes −ρ byR back to that predictor.
double MultilevelDensity::backwards(const EffectBlock& block, const Vector& position, Vector& gradient) {
    const MultilevelRows::Grouping& grouping = model.fitted->groupings[block.group];
    const Index k = block.column;
    const Index first = model.layout.groups[block.group].effect(k, 0);
    const Matrix& factor = factors_[block.group];
    const double d = factor(k, k);
    const double* v = &position[first];
    const double* z = &z_[block.group](0, k);
    const double* byZFromLater = &byZ_[block.group](0, k);
    byM_.resize(grouping.levels);

    sumByLevel(grouping, grouping.columns.col(k).cwiseProduct(byEta_), byLevel_);
    double byD = 0;
    double byLogRho = 0;
    for (Index l = 0; l < grouping.levels; ++l) {
        const double byEffect = byLevel_[l];
        const double inverse = 1 / block.a[l];
        const double precision = rho_ * block.information[l];
        const double byZ = byZFromLater[l] + d * byEffect - z[l];
        const double byV = gradient[first + l] = byZ * std::sqrt(inverse);
        const double byR = byZ * d * inverse;
        const double byA = -(byR * block.r[l] + 0.5 * byV * v[l] + 0.5) * inverse;
        byD += byEffect * z[l] + byZ * block.r[l] * inverse + 2 * byA * precision * d;
        byLogRho += byR * block.r[l] + byA * precision * square(d);
        byM_[l] = byEffect - precision * byR;
        byLevel_[l] = -rho_ * byR;
    }
    byFactor_[block.group](k, k) = byD;
    for (Index j = 0; j < k; ++j) {
        byFactor_[block.group](k, j) = byM_.dot(z_[block.group].col(j));
        byZ_[block.group].col(j) += factor(k, j) * byM_;
    }
    if (block.weights.size() > 0) {
        addByLevel(grouping, block.weights.data(), byLevel_.data(), byEta_);
    }
    if (followsNoise_) {
        gradient[model.layout.coefficients] -= 2 * byLogRho;
    }
    return -0.5 * (z_[block.group].col(k).squaredNorm() + block.a.log().sum());
}

double MultilevelDensity::addScalePrior(const TypedPrior* stated, double halfNormalSd, double logarithm,
                                        double& slope) const {
    if (stated != nullptr) {
        const double scale = model.stated.unit * std::exp(logarithm);
        const auto [value, byScale] = stated->logDensity(scale);
        slope += 1 + scale * byScale;
        return value + std::log(scale);
    }
    const double ratio = std::exp(logarithm) / halfNormalSd;
    slope += 1 - square(ratio);
    return std::log(2 / halfNormalSd) + logarithm - 0.5 * (square(ratio) + logTwoPi);
}

// The map from the model's coefficients to the stated ones is triangular, so its Jacobian is the product of row[j].
double MultilevelDensity::addCoefficientPrior(Index j, const Vector& position, Vector& gradient) const {
    const bool standsIn = standInPrecisions.size() > 0;
    if (const auto found = model.stated.coefficients.find(j); found != model.stated.coefficients.end()) {
        const auto& [prior, row, shift] = found->second;
        const double coefficient = row.dot(position.head(row.size())) + shift;
        const double distance = coefficient - prior.centre();
        const auto [value, slope] =
            standsIn ? std::pair(-0.5 * standInPrecisions[j] * square(distance), -standInPrecisions[j] * distance)
                     : prior.logDensity(coefficient);
        gradient.head(row.size()) += slope * row;
        return value + std::log(row[j]);
    }
    if (standsIn) {
        gradient[j] -= standInPrecisions[j] * position[j];
        return -0.5 * standInPrecisions[j] * square(position[j]);
    }
    // The force is that of the rounded prior, and the value that of the true one.
    const LogTerms rounded = model.priorOf(j).smooth(position[j], model.scaleOf(j));
    gradient[j] += rounded.slope;
    return roundsPole ? rounded.value : model.priorOf(j).logDensity(position[j], model.scaleOf(j));
}

double MultilevelDensity::addPriors(const Vector& position, Vector& gradient) const {
    const ParameterLayout& layout = model.layout;
    double value = layout.globalsBeforeGroups() > layout.coefficients
                       ? addScalePrior(model.statedNoise(), model.noisePriorSd, position[layout.coefficients],
                                       gradient[layout.coefficients])
                       : 0;
    for (Index j = 0; j < layout.coefficients; ++j) {
        value += addCoefficientPrior(j, position, gradient);
    }
    for (std::size_t g = 0; g < layout.groups.size(); ++g) {
        const ParameterLayout::Group& group = layout.groups[g];
        for (Index i = 0; i < group.width; ++i) {
            double later = byFactor_[g](i, i) * factors_[g](i, i);  // by the logarithm of the rest of the row
            double length = square(factors_[g](i, i));
            for (Index j = i - 1; j >= 0; --j) {
                const double partial = std::tanh(position[group.correlation(i, j)]);
                const double cosh = std::cosh(position[group.correlation(i, j)]);
                const double b = group.evenness(j);
                length += square(factors_[g](i, j));
                gradient[group.correlation(i, j)] =
                    byFactor_[g](i, j) * std::sqrt(length) / square(cosh) - partial * (later + 2 * b);
                later += byFactor_[g](i, j) * factors_[g](i, j);
                value -= 2 * b * std::log(cosh) + (2 * b - 1) * std::numbers::ln2 + Beta{b, b}.logNormaliser();
            }
            gradient[group.spreads + i] = later;
            value += addScalePrior(model.statedSpread(g), model.groupPriorSd, position[group.spreads + i],
                                   gradient[group.spreads + i]);
        }
    }
    return value;
}

double MultilevelDensity::addLikelihood(const Vector& position, Vector& gradient) {
    const MultilevelRows& rows = *model.fitted;
    const Index noise = model.layout.coefficients;
    const double sd = model.layout.noiseOf(position);
    if (model.known == KnownPart::ErrorsAndNoise) {
        // A row's variance is v = se² + sd². The derivative of −½ r²/v − ½ ln v by ln sd is sd² (r²/v² − 1/v).
        const Eigen::ArrayXd variances = rows.known.array().square() + square(sd) + square(leastNoise);
        const double value = model.family->totalOfRows(rows.y, eta_, variances.sqrt(), byEta_);
        gradient[noise] = square(sd) * (byEta_.squaredNorm() - variances.inverse().sum());
        return value - 0.5 * variances.log().sum();
    }
    if (model.known != KnownPart::Nothing) {
        return model.family->totalOfRows(rows.y, eta_, rows.known, byEta_);
    }
    auto [value, byLogSd] = model.family->total(rows.y, eta_, sd, byEta_);
    if (model.family->hasScale()) {
        const auto count = static_cast<double>(model.rows->y.size());
        const double spared = count - static_cast<double>(rows.y.size());
        value -= spared * position[noise] + 0.5 * count * square(leastNoise / sd);
        gradient[noise] = byLogSd - spared + count * square(leastNoise / sd);
    }
    return value;
}

double MultilevelDensity::operator()(const Vector& position, Vector& gradient) {
    const MultilevelRows& rows = *model.fitted;
    const Index coefficients = model.layout.coefficients;
    parametersAt(position);
    if (blocks_.empty()) {
        eta_ = rows.offset;
        eta_.noalias() += rows.x * position.head(coefficients);
    }
    gradient.setZero(position.size());
    double value = addLikelihood(position, gradient);
    for (Matrix& each : byZ_) {
        each.setZero();
    }
    for (std::size_t i = blocks_.size(); i-- > 0;) {
        value += backwards(blocks_[i], position, gradient);
    }
    gradient.head(coefficients).noalias() = rows.x.transpose() * byEta_;
    value += addPriors(position, gradient) + constant_;
    return std::isfinite(value + gradient.sum()) ? value : -HUGE_VAL;
}

}  // namespace credence
