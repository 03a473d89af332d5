#include "core/models/gp.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

constexpr Index placesPerBlock = 104;

Cholesky noisyFactor(const GpPrior& prior, const Inputs& x) {
    Matrix covariance = prior.kernel(x);
    const double scale = x.rows() == 0 ? 1 : covariance.diagonal().mean();
    covariance.diagonal().array() += square(prior.noiseSd);
    return {std::move(covariance), scale};
}

}  // namespace

GpPosterior::GpPosterior(GpPrior prior, Inputs support, Cholesky factor)
    : prior_(std::move(prior)), support_(std::move(support)), factor_(std::move(factor)) {}

Marginals GpPosterior::summandMarginals(const Kernel& summand, const Inputs& at) const {
    Marginals result{
        .mean = Vector(at.rows()), .variance = summand.diagonal(at), .noiseVariance = Vector::Zero(at.rows())};
    parallelBlocks(at.rows(), placesPerBlock, [&](Index start, Index length) {
        Matrix cross = summand(support_, at.middleRows(start, length));
        result.mean.segment(start, length) = cross.transpose() * weights_;
        const Matrix explained = factor_.solveLower(std::move(cross));  // L⁻¹ K*
        result.variance.segment(start, length) +=
            unresolved(explained).colwise().squaredNorm() - explained.colwise().squaredNorm();
    });
    result.variance = result.variance.cwiseMax(0);
    return result;
}

Vector GpPosterior::mean(const Inputs& at) const {
    Vector result(at.rows());
    parallelBlocks(at.rows(), placesPerBlock, [&](Index start, Index length) {
        result.segment(start, length) = prior_.kernel(at.middleRows(start, length), support_) * weights_;
    });
    return result.array() + prior_.mean;
}

Marginals GpPosterior::marginals(const Inputs& at) const {
    Marginals result = summandMarginals(prior_.kernel, at);
    result.mean.array() += prior_.mean;
    result.noiseVariance.setConstant(square(prior_.noiseSd));
    return result;
}

Matrix GpPosterior::covariance(const Inputs& at) const {
    Matrix explained(support_.rows(), at.rows());
    parallelBlocks(at.rows(), placesPerBlock, [&](Index start, Index length) {
        explained.middleCols(start, length) = factor_.solveLower(prior_.kernel(support_, at.middleRows(start, length)));
    });
    return prior_.kernel(at) - gram(explained) + gram(unresolved(explained));
}

Matrix GpPosterior::draws(const Inputs& at, const DrawSource& source) const {
    Matrix result(at.rows(), source.count);
    if (result.size() == 0) {
        return result;
    }
    // In this order the first normals set a draw's shape at large, and the later ones its detail.
    const std::vector<Index> order = coarseToFine(at.rows());
    const double scale = prior_.kernel.diagonal(at).mean();
    // A fixed jitter, far too small to see, keeps the factor continuous in the parameters.
    const Cholesky root(covariance(at(order, Eigen::all)), scale, 1e-11 * scale);
    result(order, Eigen::all) = root.timesLower(source.normals(at.rows()));
    return result.colwise() + mean(at);
}

ExactGp::ExactGp(const GpPrior& prior, const Inputs& x, const Vector& y)
    : GpPosterior(prior, x, noisyFactor(prior, x)) {
    const Vector whitened = factor_.solveLower(y.array() - prior.mean);
    weights_ = factor_.solveUpper(whitened);
    evidence_ = {.fit = -0.5 * whitened.squaredNorm(),
                 .complexity = -0.5 * factor_.logDeterminant(),
                 .constant = -0.5 * logTwoPi * static_cast<double>(y.size())};
}

Vector ExactGp::evidenceGradient() const {
    // ∂/∂C of the evidence is ½ (α αᵀ − C⁻¹).
    Matrix sensitivity = factor_.inverse();
    sensitivity.noalias() -= weights_ * weights_.transpose();
    sensitivity *= -0.5;
    Vector gradient(prior_.kernel.valueCount() + 1);
    gradient << prior_.kernel.gradient(support_, sensitivity), 2 * prior_.noiseSd * sensitivity.trace();
    return gradient;
}

}  // namespace credence
