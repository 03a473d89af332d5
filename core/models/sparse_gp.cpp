#include "core/models/sparse_gp.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

/// Noise on the inducing values, as a share of their variance. The bound stays a bound under any amount.
constexpr double inducingJitter = 1e-10;

Cholesky inducingFactor(const Kernel& kernel, const Inputs& inducing) {
    const double scale = kernel.diagonal(inducing).mean();
    return {kernel(inducing), scale, inducingJitter * scale};
}

/// Σ term(start, length) over blocks of rows, added in an order that does not depend on the thread count.
Matrix sumOverRows(Index rows, const Matrix& zero, const std::function<Matrix(Index, Index)>& term) {
    constexpr Index lanes = 8;
    constexpr Index blockRows = 256;
    std::vector<Matrix> sums(std::min(lanes, rows / blockRows + 1), zero);
    parallelFor(std::ssize(sums), [&](Index lane) {
        for (Index start = lane * blockRows; start < rows; start += lanes * blockRows) {
            throwIfCancelled();
            sums[lane] += term(start, std::min(blockRows, rows - start));
        }
    });
    Matrix total = zero;
    for (const Matrix& sum : sums) {
        total += sum;
    }
    return total;
}

}  // namespace

SparseGp::SparseGp(const GpPrior& prior, Inputs x, const Vector& y, const Inputs& inducing, const Vector& errors)
    : SupportedGp(prior, inducing, Conditioning(inducingFactor(prior.kernel, inducing))),
      x_(std::move(x)),
      y_(y - prior.meanAt(x_)),
      noiseVariance_(std::max(square(prior.noiseSd),
                              given_.factor.jitter() - (errors.size() > 0 ? square(errors.minCoeff()) : 0))),
      precisions_(Vector::Constant(y_.size(), noiseVariance_)) {
    precisions_.head(errors.size()) += errors.cwiseAbs2();
    precisions_ = precisions_.cwiseInverse();
    const Index m = support_.rows();
    const auto n = static_cast<double>(y_.size());
    const Matrix sums = sumOverRows(y_.size(), Matrix::Zero(m + 1, m + 1), [&](Index start, Index length) {
        Matrix block(length, m + 1);  // [Vᵀ y]
        block << given_.factor.solveLower(prior_.kernel(support_, x_.middleRows(start, length))).transpose(),
            y_.segment(start, length);
        return gram(precisions_.segment(start, length).cwiseSqrt().asDiagonal() * block);
    });
    outer_ = sums.topLeftCorner(m, m);
    inner_.emplace(outer_ + Matrix::Identity(m, m), 1 + outer_.diagonal().mean());
    const Vector projected = inner_->solveLower(sums.col(m).head(m));
    whitenedMean_ = inner_->solveUpper(projected);
    given_.weights = given_.factor.solveUpper(whitenedMean_);
    given_.evidence = {.fit = -0.5 * (sums(m, m) - projected.squaredNorm()),
                       .complexity = -0.5 * (inner_->logDeterminant() - precisions_.array().log().sum()),
                       .constant = -0.5 * logTwoPi * n,
                       .slack = -0.5 * std::max(0.0, prior_.kernel.diagonal(x_).dot(precisions_) - outer_.trace())};
}

double SparseGp::jitter() const {
    return noiseVariance_ - square(prior_.noiseSd);
}

std::optional<std::string> SparseGp::roundingNotice() const {
    return varianceRoundingNotice(given_.factor.jitter(), square(prior_.noiseSd));
}

Vector SparseGp::gradient(const Vector& steps) const {
    const Kernel& kernel = prior_.kernel;
    const Index m = support_.rows();
    const Index count = kernel.valueCount();
    const Index places = m * steps.size();
    const Matrix determined = Matrix::Identity(m, m) - inner_->inverse();  // I − B⁻¹
    const Matrix lift = given_.factor.solveUpper(determined);

    // With β = (Q + W⁻¹)⁻¹ y: ∂/∂K(Z, X) = α βᵀ + L⁻ᵀ (I − B⁻¹) V W, and ∂/∂k(x, x) = −w/2. Twice the derivative by
    // a row's noise variance is β² − w + w² times the posterior variance of f there.
    Vector gradient = sumOverRows(y_.size(), Matrix::Zero(count + 1 + places, 1), [&](Index start, Index length) {
        const Inputs rows = x_.middleRows(start, length);
        const Vector w = precisions_.segment(start, length);
        const Matrix cross = kernel(support_, rows);
        const Matrix v = given_.factor.solveLower(cross);
        const Vector beta = w.cwiseProduct(y_.segment(start, length) - v.transpose() * whitenedMean_);
        Matrix sensitivity = product(lift, v);
        const Vector variances = kernel.diagonal(rows) - cross.cwiseProduct(sensitivity).colwise().sum().transpose();
        sensitivity *= w.asDiagonal();
        sensitivity.noalias() += given_.weights * beta.transpose();
        Vector part(count + 1 + places);
        if (places > 0) {
            part.tail(places) = kernel.placeGradient(support_, rows, sensitivity, steps).reshaped();
        }
        part.head(count + 1) << kernel.gradient(Pairs::all(support_, rows), sensitivity) +
                                    kernel.gradient(Pairs::alongDiagonal(rows), -0.5 * w.array()),
            prior_.noiseSd * (beta.squaredNorm() - w.sum() + w.cwiseAbs2().dot(variances));
        return part;
    });

    // ∂/∂K(Z, Z) = −½ L⁻ᵀ (c cᵀ + B − 2I + B⁻¹) L⁻¹; the jitter moves with that matrix's diagonal.
    const Matrix middle = -0.5 * (whitenedMean_ * whitenedMean_.transpose() + outer_ - determined);
    Matrix sensitivity = given_.factor.solveUpper(given_.factor.solveUpper(middle).transpose());
    sensitivity.diagonal().array() += inducingJitter * sensitivity.diagonal().mean();
    gradient.head(count) += kernel.gradient(support_, sensitivity);
    if (places > 0) {
        gradient.tail(places) += 2 * kernel.placeGradient(support_, support_, sensitivity, steps).reshaped();
    }
    return gradient;
}

}  // namespace credence
