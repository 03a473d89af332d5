#include "core/models/linear.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

constexpr Index blockRows = 2048;

/// That makes a triangular factor unique, so that draws never flip sign under a slider.
Matrix withPositiveDiagonal(Matrix factor) {
    for (Index i = 0; i < factor.rows(); ++i) {
        factor.row(i) *= factor(i, i) < 0 ? -1 : 1;
    }
    return factor;
}

}  // namespace

LinearData::LinearData(const LinearSpace& space, const Inputs& x, const Vector& y)
    : factor(Matrix::Zero(space.basis.size + 1, space.basis.size + 1)),
      rows(static_cast<double>(y.size())),
      logJacobian(-rows * std::log(space.target.scale)),
      prior(space.prior) {
    for (Index start = 0; start < y.size(); start += blockRows) {
        const Index length = std::min(blockRows, y.size() - start);
        throwIfCancelled();
        Matrix stacked(length + factor.rows(), factor.cols());
        stacked << space.features(x.middleRows(start, length)),
            (y.segment(start, length).array() - space.target.shift) / space.target.scale, factor;
        factor = triangularFactor(std::move(stacked));
    }
    if (!factor.allFinite()) {
        throw NumericalError("The basis functions overflow: lower size, or turn standardize on.");
    }
}

LeastSquaresSolution LinearData::leastSquares() const {
    return credence::leastSquares(factor.leftCols(weights()), factor.col(weights()));
}

double LinearData::squaredError(const Vector& w) const {
    return (factor.leftCols(weights()) * w - factor.col(weights())).squaredNorm();
}

WeightBelief WeightBelief::mixtureOf(const std::vector<WeightBelief>& parts, const Vector& shares) {
    const Index size = parts.front().mean.size();
    Vector mean = Vector::Zero(size);
    for (Index i = 0; i < shares.size(); ++i) {
        mean += shares[i] * parts[i].mean;
    }
    // The covariance is Sᵀ S for these rows, and their triangular factor is a root of it with fewer columns.
    Matrix stacked(shares.size() * (size + 1), size);
    for (Index i = 0; i < shares.size(); ++i) {
        auto rows = stacked.middleRows(i * (size + 1), size + 1);
        rows << parts[i].root.transpose(), (parts[i].mean - mean).transpose();
        rows *= std::sqrt(shares[i]);
    }
    return {mean, withPositiveDiagonal(triangularFactor(std::move(stacked))).transpose()};
}

LinearPosterior::LinearPosterior(const LinearData& data, double priorSd, double noiseSd) {
    // With the prior N(m, L Lᵀ), the posterior is the least-squares problem [Φ/σ; L⁻¹] w ≈ [y/σ; L⁻¹ m].
    const Index m = data.weights();
    const StatedPrior& prior = data.prior;
    const Vector priorMean = prior.meanOf(m);
    const Matrix inverseRoot = prior.hasCovariance() ? Matrix(invertUpper(prior.lower.transpose()).transpose())
                                                     : Matrix(Matrix::Identity(m, m) / priorSd);
    Matrix stacked(2 * m + 1, m + 1);
    stacked << data.factor / noiseSd, inverseRoot, inverseRoot * priorMean;
    const Matrix factor = withPositiveDiagonal(triangularFactor(std::move(stacked)));

    const auto precisionRoot = factor.topLeftCorner(m, m);
    weights = {.mean = precisionRoot.triangularView<Eigen::Upper>().solve(factor.col(m).head(m)),
               .root = invertUpper(precisionRoot)};
    if (!weights.mean.allFinite() || !weights.root.allFinite()) {
        throw NumericalError("The posterior overflows: bring prior_sd and noise_sd nearer to the data's scale.");
    }
    // QR errs by ε of each column's length, so the condition that counts is that of columns scaled to length 1.
    const Vector inflation = weights.root.rowwise().norm().cwiseProduct(precisionRoot.colwise().norm().transpose());
    lostToRounding = std::numeric_limits<double>::epsilon() * inflation.maxCoeff() > 0.01;
    const double logDeterminant = precisionRoot.diagonal().cwiseQuotient(inverseRoot.diagonal()).array().log().sum();
    logEvidence = data.rows == 0 ? 0
                                 : -0.5 * square(factor(m, m)) - logDeterminant -
                                       data.rows * (std::log(noiseSd) + 0.5 * logTwoPi) + data.logJacobian;

    const double undetermined = prior.hasCovariance() ? product(inverseRoot, weights.root).squaredNorm()
                                                      : (weights.root / priorSd).squaredNorm();
    const double determined = static_cast<double>(m) - undetermined;  // MacKay's γ
    evidenceGradient = {prior.hasCovariance() ? 0 : ((weights.mean - priorMean) / priorSd).squaredNorm() - determined,
                        data.squaredError(weights.mean) / square(noiseSd) + determined - data.rows};
}

LinearPredictive::LinearPredictive(const LinearSpace& space, WeightBelief weights, double noiseSd)
    : space_(space), weights_(std::move(weights)), noiseSd_(noiseSd) {}

Vector LinearPredictive::mean(const Inputs& at) const {
    Vector result(at.rows());
    parallelBlocks(at.rows(), blockRows, [&](Index start, Index length) {
        result.segment(start, length) = space_.features(at.middleRows(start, length)) * weights_.mean;
    });
    return space_.target.scale * result.array() + space_.target.shift;
}

Marginals LinearPredictive::marginals(const Inputs& at) const {
    const Matrix phi = space_.target.scale * space_.features(at);
    return {.mean = (phi * weights_.mean).array() + space_.target.shift,
            .variance = product(phi, weights_.root).rowwise().squaredNorm(),
            .noiseVariance = Vector::Constant(at.rows(), square(noiseSd_ * space_.target.scale))};
}

Matrix LinearPredictive::draws(const Inputs& at, const DrawSource& source) const {
    return space_.target.scale * product(space_.features(at), weights_.draws(source)).array() + space_.target.shift;
}

}  // namespace credence
