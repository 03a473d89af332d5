#include "core/models/whitened_gp.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

Cholesky supportFactor(const Kernel& kernel, const Inputs& support) {
    const double scale = std::max(kernel.diagonal(support).mean(), 1e-250);
    return {kernel(support), scale, 1e-10 * scale};
}

}  // namespace

WhitenedGp::WhitenedGp(const GpPrior& prior, const Inputs& support)
    : SupportedGp(prior, support, Conditioning(supportFactor(prior.kernel, support))),
      root_(Matrix::Identity(support.rows(), support.rows())) {
    given_.weights = Vector::Zero(support.rows());
}

Inputs WhitenedGp::supportAmong(const Kernel& kernel, const Inputs& x, Index most, double shareLeft) {
    if (x.rows() == 0) {
        return Inputs::Ones(1, x.cols());
    }
    Vector left = kernel.diagonal(x);
    const double enough = shareLeft * left.mean();
    Matrix lower(x.rows(), std::min(most, x.rows()));  // a pivoted Cholesky factor
    std::vector<Index> chosen;
    for (Index rank = 0, pivot = 0; rank < lower.cols() && (left.maxCoeff(&pivot) > enough || rank == 0); ++rank) {
        throwIfCancelled();
        chosen.push_back(pivot);
        lower.col(rank) = (kernel(x, x.row(pivot)) - lower.leftCols(rank) * lower.row(pivot).head(rank).transpose()) /
                          std::sqrt(std::max(left[pivot], 1e-300));
        left -= lower.col(rank).cwiseAbs2();
    }
    return x(chosen, everything);
}

Matrix WhitenedGp::features(const Inputs& at) const {
    return given_.factor.solveLower(prior_.kernel(support_, at)).transpose();
}

WhitenedGp WhitenedGp::believing(const WeightBelief& weights) const {
    WhitenedGp result = *this;
    result.given_.weights = given_.factor.solveUpper(weights.mean);
    result.root_ = weights.root;
    return result;
}

}  // namespace credence
