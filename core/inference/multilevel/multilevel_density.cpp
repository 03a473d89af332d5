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

/// By its logarithm.
double addHalfNormal(double logarithm, double scale, double& slope) {
    const double ratio = std::exp(logarithm) / scale;
    slope += 1 - square(ratio);
    return std::log(2 / scale) + logarithm - 0.5 * (square(ratio) + logTwoPi);
}

}  // namespace

MultilevelDensity::MultilevelDensity(MultilevelModel multilevel) : model(std::move(multilevel)) {
    const auto& groups = model.layout.groups;
    for (std::size_t g = 0; g < groups.size(); ++g) {
        for (Index k = 0; k < groups[g].width; ++k) {
            stages_.push_back({g, k, Vector::Zero(groups[g].levels), Vector::Zero(groups[g].levels)});
        }
        z_.emplace_back(groups[g].levels, groups[g].width);
        factors_.emplace_back(groups[g].width, groups[g].width);
    }
    byZ_ = z_;
    byFactor_ = factors_;
    // A later stage follows the earlier ones exactly, which does most good where there are most levels.
    std::ranges::stable_sort(stages_, {}, [&](const Stage& stage) { return groups[stage.group].levels; });

    const Vector& y = model.rows->y;
    constant_ = -model.family->total(y, Vector::Zero(y.size()), 1, byEta_).value -
                0.5 * logTwoPi * static_cast<double>(model.layout.size - model.layout.globals);
    for (const double target : y) {
        constant_ += model.family->at(target, 0, 1).value + model.family->constant(target, 1);
    }
}

void MultilevelDensity::followRows(const Vector& parameters, const Vector& eta) {
    const MultilevelRows& rows = *model.fitted;
    followsNoise_ = !model.family->hasLink();
    floor_ = 1;
    const double sd = model.layout.noiseOf(parameters);
    const double unit = followsNoise_ ? square(sd) : 1;
    Vector weights(eta.size());
    Vector pulls(eta.size());
    for (Index row = 0; row < eta.size() && !stages_.empty(); ++row) {
        weights[row] = unit * model.family->weight(rows.y[row], eta[row], sd);
        pulls[row] = unit * model.family->at(rows.y[row], eta[row], sd).slope;
    }
    Vector soFar = eta;
    for (std::size_t i = stages_.size(); i-- > 0;) {
        auto& stage = stages_[i];
        const MultilevelRows::Grouping& grouping = rows.groupings[stage.group];
        const Vector column = grouping.columns.col(stage.column);
        stage.weights = weights.cwiseProduct(column);
        sumByLevel(grouping, stage.weights.cwiseProduct(column), stage.information);
        sumByLevel(grouping, column.cwiseProduct(pulls) + stage.weights.cwiseProduct(soFar), stage.target);
        addByLevel(grouping, Vector(-column).data(),
                   &parameters[model.layout.groups[stage.group].effect(stage.column, 0)], soFar);
    }
}

void MultilevelDensity::centre(const Vector& parameters) {
    followsNoise_ = false;
    floor_ = 0;
    for (Stage& stage : stages_) {
        stage.information.setConstant(
            std::exp(-2 * parameters[model.layout.groups[stage.group].spreads + stage.column]));
        stage.target.setZero();
        stage.weights.resize(0);
    }
}

void MultilevelDensity::forwards(Stage& stage, const Vector& position) {
    const MultilevelRows::Grouping& grouping = model.fitted->groupings[stage.group];
    const Index k = stage.column;
    const Index first = model.layout.groups[stage.group].effect(k, 0);
    const Matrix& factor = factors_[stage.group];
    Matrix& z = z_[stage.group];
    const double d = factor(k, k);

    sumByLevel(grouping, stage.weights.cwiseProduct(eta_.head(stage.weights.size())), byLevel_);
    stage.m = z.leftCols(k).lazyProduct(factor.row(k).head(k).transpose());
    stage.a = floor_ + rho_ * square(d) * stage.information.array();
    stage.r = rho_ * ((stage.target - byLevel_).array() - stage.information.array() * stage.m);
    z.col(k) = d * stage.r / stage.a + position.segment(first, z.rows()).array() / stage.a.sqrt();
    parameters_.segment(first, z.rows()) = stage.m + d * z.col(k).array();
    addByLevel(grouping, &grouping.columns(0, k), &parameters_[first], eta_);
}

const Vector& MultilevelDensity::parametersAt(const Vector& position) {
    parameters_ = position;
    if (stages_.empty()) {
        return parameters_;
    }
    eta_ = model.fitted->offset;
    eta_.noalias() += model.fitted->x * position.head(model.layout.coefficients);
    rho_ = followsNoise_ ? 1 / square(model.layout.noiseOf(position)) : 1;
    for (std::size_t g = 0; g < factors_.size(); ++g) {
        factors_[g] = model.layout.groups[g].factor(position);
    }
    for (Stage& stage : stages_) {
        forwards(stage, position);
    }
    return parameters_;
}

/// The chain rule through forwards(). Returns the stage's own terms: the prior of z, and ln dz/dv.
double MultilevelDensity::backwards(const Stage& stage, const Vector& position, Vector& gradient) {
    const MultilevelRows::Grouping& grouping = model.fitted->groupings[stage.group];
    const Index k = stage.column;
    const Index first = model.layout.groups[stage.group].effect(k, 0);
    const Matrix& factor = factors_[stage.group];
    const double d = factor(k, k);
    const double* v = &position[first];
    const double* z = &z_[stage.group](0, k);
    double* byZ = &byZ_[stage.group](0, k);

    sumByLevel(grouping, grouping.columns.col(k).cwiseProduct(byEta_), byLevel_);
    double byD = 0;
    double byLogRho = 0;
    for (Index l = 0; l < grouping.levels; ++l) {
        const double byEffect = byLevel_[l];
        const double inverse = 1 / stage.a[l];
        const double precision = rho_ * stage.information[l];
        const double total = byZ[l] + d * byEffect - z[l];
        const double byV = gradient[first + l] = total * std::sqrt(inverse);
        const double byR = total * d * inverse;
        const double byA = -(byR * stage.r[l] + 0.5 * byV * v[l] + 0.5) * inverse;
        byD += byEffect * z[l] + total * stage.r[l] * inverse + 2 * byA * precision * d;
        byLogRho += byR * stage.r[l] + byA * precision * square(d);
        byZ[l] = byEffect - precision * byR;  // now by m
        byLevel_[l] = -rho_ * byR;
    }
    byFactor_[stage.group](k, k) = byD;
    for (Index j = 0; j < k; ++j) {
        byFactor_[stage.group](k, j) = byZ_[stage.group].col(k).dot(z_[stage.group].col(j));
        byZ_[stage.group].col(j) += factor(k, j) * byZ_[stage.group].col(k);
    }
    if (stage.weights.size() > 0) {
        addByLevel(grouping, stage.weights.data(), byLevel_.data(), byEta_);
    }
    if (followsNoise_) {
        gradient[model.layout.coefficients] -= 2 * byLogRho;
    }
    return -0.5 * (z_[stage.group].col(k).squaredNorm() + stage.a.log().sum());
}

double MultilevelDensity::addPriors(const Vector& position, Vector& gradient) const {
    const ParameterLayout& layout = model.layout;
    double value = model.family->hasScale()
                       ? addHalfNormal(position[layout.coefficients], model.noisePriorSd, gradient[layout.coefficients])
                       : 0;
    for (Index j = 0; j < layout.coefficients; ++j) {
        if (standInPrecisions.size() > 0) {
            value -= 0.5 * standInPrecisions[j] * square(position[j]);
            gradient[j] -= standInPrecisions[j] * position[j];
        } else {  // the force is that of the rounded prior, and the value that of the true one
            const LogTerms rounded = model.priorOf(j).smooth(position[j], model.scaleOf(j));
            value += roundsPole ? rounded.value : model.priorOf(j).logDensity(position[j], model.scaleOf(j));
            gradient[j] += rounded.slope;
        }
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
            value += addHalfNormal(position[group.spreads + i], model.groupPriorSd, gradient[group.spreads + i]);
        }
    }
    return value;
}

double MultilevelDensity::operator()(const Vector& position, Vector& gradient) {
    const MultilevelRows& rows = *model.fitted;
    const Index coefficients = model.layout.coefficients;
    parametersAt(position);
    if (stages_.empty()) {
        eta_ = rows.offset;
        eta_.noalias() += rows.x * position.head(coefficients);
    }
    gradient.setZero(position.size());
    const double sd = model.layout.noiseOf(position);
    auto [value, byLogSd] = model.family->total(rows.y, eta_, sd, byEta_);
    if (model.family->hasScale()) {
        const auto count = static_cast<double>(model.rows->y.size());
        const double spared = count - static_cast<double>(rows.y.size());
        value -= spared * position[coefficients] + 0.5 * count * square(leastNoise / sd);
        gradient[coefficients] = byLogSd - spared + count * square(leastNoise / sd);
    }
    for (Matrix& each : byZ_) {
        each.setZero();
    }
    for (std::size_t i = stages_.size(); i-- > 0;) {
        value += backwards(stages_[i], position, gradient);
    }
    gradient.head(coefficients).noalias() = rows.x.transpose() * byEta_;
    value += addPriors(position, gradient) + constant_;
    return std::isfinite(value + gradient.sum()) ? value : -HUGE_VAL;
}

}  // namespace credence
