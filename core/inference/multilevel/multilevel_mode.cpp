#include "core/inference/multilevel/multilevel_mode.h"

#include "core/base/cancellation.h"
#include "core/inference/laplace.h"
#include "core/math/least_squares.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

/// A linear predictor that suits each target.
Vector suitingEach(const MultilevelModel& model) {
    return model.fitted->y.unaryExpr([&](double y) { return model.family->suiting(y, 1); });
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
    density.standInPrecisions = Vector::NullaryExpr(p, [&](Index j) {
        const double size = rows.x.col(j).norm() / std::sqrt(count);
        return model.priorOf(j).weight(size > 0 ? spread / size : model.scaleOf(j), model.scaleOf(j));
    });
    double sd = std::min(0.5 * spread, model.noisePriorSd);
    const Vector weights = eta.unaryExpr([&](double f) { return std::sqrt(model.family->information(f, sd)); });
    Matrix stacked = Matrix::Zero(eta.size() + p, p + 1);
    stacked.topLeftCorner(eta.size(), p) = weights.asDiagonal() * rows.x;
    stacked.col(p).head(eta.size()) = weights.cwiseProduct(eta - rows.offset);
    stacked.bottomLeftCorner(p, p).diagonal() = density.standInPrecisions.cwiseSqrt();
    const Matrix upper = triangularFactor(std::move(stacked));
    root.topLeftCorner(p, p) = invertUpper(upper.topLeftCorner(p, p));
    centre.head(p) = root.topLeftCorner(p, p) * upper.col(p).head(p);

    if (model.family->hasScale()) {
        centre[p] = std::log(sd);
        root(p, p) = 1 / std::sqrt(2 * count);
    }
    for (std::size_t g = 0; g < rows.groupings.size(); ++g) {
        const Eigen::ArrayXd sizes = rows.groupings[g].columns.colwise().norm() / std::sqrt(count);
        centre.segment(model.layout.groups[g].spreads, sizes.size()) =
            (0.5 * (spread / sizes).min(model.groupPriorSd)).log();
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
    const bool additive = !model.family->hasLink();
    for (int pass = 0; pass < 12 && !converged; ++pass) {
        const double determined =
            static_cast<double>(p) - density.standInPrecisions.dot(root.topRows(p).rowwise().squaredNorm());
        converged =
            climb(additive ? std::min(determined, static_cast<double>(model.rows->y.size())) : 0) < 0.2 && pass > 0;
        // Each prior is a mixture of Gaussians, of which this is the variational choice.
        for (Index j = 0; j < p; ++j) {
            density.standInPrecisions[j] =
                model.priorOf(j).weight(std::hypot(centre[j], root.row(j).norm()), model.scaleOf(j));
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
