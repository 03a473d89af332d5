#include "core/inference/multilevel/multilevel_mode.h"

#include "core/base/cancellation.h"
#include "core/inference/laplace.h"
#include "core/math/least_squares.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

/// A linear predictor that suits each target.
Vector suitingEach(const MultilevelModel& model) {
    const MultilevelRows& rows = *model.fitted;
    return Vector::NullaryExpr(rows.y.size(), [&](Index row) {
        return model.family->suiting(rows.y[row], model.known == KnownPart::Trials ? rows.known[row] : 1);
    });
}

/// Coefficient j's distance from the centre of its prior is row j of `rows`, times the coefficients, less `centres[j]`.
struct PriorCoordinates {
    explicit PriorCoordinates(const MultilevelModel& model)
        : rows(Matrix::Identity(model.layout.coefficients, model.layout.coefficients)),
          centres(Vector::Zero(rows.rows())) {
        for (const auto& [j, stated] : model.stated.coefficients) {
            rows.row(j) = stated.row;
            centres[j] = stated.prior.centre() - stated.shift;
        }
    }

    Matrix rows;
    Vector centres;
};

/// The precision of the Gaussian that has the same slope as coefficient j's prior, at that distance from its centre.
double standInPrecision(const MultilevelModel& model, Index j, double distance) {
    const auto found = model.stated.coefficients.find(j);
    if (found == model.stated.coefficients.end()) {
        return model.priorOf(j).weight(distance, model.scaleOf(j));
    }
    TypedPrior centred = found->second.prior;
    centred.arguments.end()[-2] = 0;
    return -centred.logDensity(distance).second / distance;
}

/// Where a search for a noise or a spread starts.
double startingScale(const MultilevelModel& model, const TypedPrior* stated, double suggested, double halfNormalSd) {
    const double unit = model.stated.unit;
    return stated != nullptr ? stated->plausibleScale(unit * suggested) / unit : std::min(suggested, halfNormalSd);
}

}  // namespace

void MultilevelMode::startByLeastSquares() {
    const MultilevelModel& model = density.model;
    const MultilevelRows& rows = *model.fitted;
    const Index p = model.layout.coefficients;
    const auto count = static_cast<double>(model.rows->y.size());
    const bool additive = !model.family->hasLink();
    const double spread = additive ? standardScaling(toNumbers(model.rows->y)).scale : 1;
    density.leastNoise = additive ? 1e-7 * std::max(spread, 1e-4 * model.rows->y.cwiseAbs().maxCoeff()) : 0;

    const Vector eta = suitingEach(model);
    centre = Vector::Zero(model.layout.globals);
    root = 0.3 * Matrix::Identity(centre.size(), centre.size());
    const PriorCoordinates priors(model);
    density.standInPrecisions = Vector::NullaryExpr(p, [&](Index j) {
        const double size = rows.x.col(j).norm() / std::sqrt(count);
        return standInPrecision(model, j, priors.rows(j, j) * (size > 0 ? spread / size : model.scaleOf(j)));
    });
    const double sd =
        model.hasNoise() ? startingScale(model, model.statedNoise(), 0.5 * spread, model.noisePriorSd) : 1;
    const Vector weights = Vector::NullaryExpr(eta.size(), [&](Index row) {
        return std::sqrt(model.family->information(eta[row], model.scaleAt(rows, row, sd)));
    });
    Matrix stacked = Matrix::Zero(eta.size() + p, p + 1);
    stacked.topLeftCorner(eta.size(), p) = weights.asDiagonal() * rows.x;
    stacked.col(p).head(eta.size()) = weights.cwiseProduct(eta - rows.offset);
    stacked.bottomLeftCorner(p, p) = density.standInPrecisions.cwiseSqrt().asDiagonal() * priors.rows;
    stacked.col(p).tail(p) = density.standInPrecisions.cwiseSqrt().cwiseProduct(priors.centres);
    const Matrix upper = triangularFactor(std::move(stacked));
    root.topLeftCorner(p, p) = invertUpper(upper.topLeftCorner(p, p));
    centre.head(p) = root.topLeftCorner(p, p) * upper.col(p).head(p);

    if (model.hasNoise()) {
        centre[p] = std::log(sd);
        root(p, p) = 1 / std::sqrt(2 * count);
    }
    for (std::size_t g = 0; g < rows.groupings.size(); ++g) {
        const Eigen::ArrayXd sizes = rows.groupings[g].columns.colwise().norm() / std::sqrt(count);
        centre.segment(model.layout.groups[g].spreads, sizes.size()) = sizes.unaryExpr([&](double size) {
            return std::log(startingScale(model, model.statedSpread(g), 0.5 * spread / size, 0.5 * model.groupPriorSd));
        });
    }
    Vector parameters = Vector::Zero(model.layout.size);
    parameters.head(centre.size()) = centre;
    density.followRows(parameters, eta);
}

double MultilevelMode::climb(double determined) {
    const Index size = centre.size();
    const Index noise = density.model.layout.coefficients;
    Vector position = Vector::Zero(density.model.layout.size);
    Vector full;
    // At the joint mode the coefficients use up noise, and as many rows as coefficients would leave none. Integrating
    // them out gives back a factor of the noise for each that the data determine.
    const LogDensity objective = [&](const Vector& z, Vector& gradient) {
        throwIfCancelled();
        position.head(size) = centre + root * z;
        double value = density(position, full);
        if (determined > 0) {
            value += determined * position[noise];
            full[noise] += determined;
        }
        gradient = root.transpose() * full.head(size);
        return value;
    };
    constexpr int mostEvaluations = 150;
    const LaplaceFit fit = laplaceApproximation(objective, Vector::Zero(size), mostEvaluations);
    const Matrix finer = covarianceRoot(fit);
    centre += root * fit.mode;
    root = product(root, finer);
    return fit.converged ? finer.triangularView<Eigen::Upper>().solve(fit.mode).norm() : HUGE_VAL;
}

MultilevelMode::MultilevelMode(const MultilevelModel& model) : density(model) {
    startByLeastSquares();
    const Index p = model.layout.coefficients;
    const bool additive = model.hasPlainNoise();
    const PriorCoordinates priors(model);
    const auto priorSpreads = [&] { return Vector(product(priors.rows, root.topRows(p)).rowwise().norm()); };
    for (int pass = 0; pass < 12 && !converged; ++pass) {
        const double determined = static_cast<double>(p) - density.standInPrecisions.dot(priorSpreads().cwiseAbs2());
        converged =
            climb(additive ? std::min(determined, static_cast<double>(model.rows->y.size())) : 0) < 0.2 && pass > 0;
        // Each prior is a mixture of Gaussians, of which this is the variational choice.
        const Vector distances = priors.rows * centre.head(p) - priors.centres;
        const Vector spreads = priorSpreads();
        for (Index j = 0; j < p; ++j) {
            density.standInPrecisions[j] = standInPrecision(model, j, std::hypot(distances[j], spreads[j]));
        }
        if (!converged && !model.layout.groups.empty()) {
            const Vector parameters = parametersOf(density)(Vector::Zero(model.layout.size));
            density.followRows(parameters, model.layout.predictor(*model.fitted, parameters));
        }
    }
    density.standInPrecisions.resize(0);
}

LogDensity MultilevelMode::whitened(const MultilevelDensity& form) const {
    return [own = form, centre = centre, root = root, position = Vector(), full = Vector()](const Vector& z,
                                                                                            Vector& gradient) mutable {
        const Index size = centre.size();
        position = z;
        position.head(size) = centre;
        position.head(size).noalias() += root * z.head(size);
        const double value = own(position, full);
        gradient = full;
        gradient.head(size).noalias() = root.transpose() * full.head(size);
        return value;
    };
}

std::function<Vector(const Vector&)> MultilevelMode::parametersOf(const MultilevelDensity& form) const {
    return [own = form, centre = centre, root = root](Vector z) mutable {
        z.head(centre.size()) = centre + root * z.head(centre.size());
        return own.parametersAt(z);
    };
}

}  // namespace credence
