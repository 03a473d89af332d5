#include "core/models/category_regression.h"

#include "core/math/distributions.h"

namespace credence {

/// Write β for the weights of the constant and the other inputs, and λ = noiseSd²/priorSd². A category has n rows,
/// whose means are x̄ and ȳ. Given β, its weight has the mean k (ȳ − x̄ β) with k = n/(n + λ), and the variance
/// noiseSd²/(n + λ). With that weight integrated out, the row of means counts as k λ rows for β.
class CategoryRegression::Posterior final : public Predictive {
public:
    Posterior(const CategoryRegression& data, double priorSd, double noiseSd)
        : firstColumn_(data.firstColumn_), noiseSd_(noiseSd) {
        const double lambda = square(noiseSd / priorSd);
        const Eigen::ArrayXd counts = data.counts_;
        const Eigen::ArrayXd shares = counts / (counts + lambda);
        const Index size = data.pooled_.weights();
        Matrix stacked(size + 1 + counts.size(), size + 1);
        stacked << data.within_, Vector((lambda * shares).sqrt()).asDiagonal() * data.means_;
        LinearData reduced = data.pooled_;
        reduced.factor = triangularFactor(std::move(stacked));
        const LinearPosterior others(reduced, priorSd, noiseSd);
        weights_ = others.weights;
        shrunkMeans_ = shares.matrix().asDiagonal() * data.means_;
        ownVariances_ = square(noiseSd) / (counts + lambda);

        // By Fisher's identity, the derivative by ln priorSd is Σ (E[w²]/priorSd² − 1) over all the weights. The
        // categories' terms enter the derivative by ln noiseSd with the other sign, since they depend on λ alone.
        const Vector means = shrunkMeans_.col(size) - shrunkMeans_.leftCols(size) * weights_.mean;
        const double squares = means.squaredNorm() + ownVariances_.sum() +
                               product(shrunkMeans_.leftCols(size), weights_.root).squaredNorm();
        const double ofCategories = squares / square(priorSd) - static_cast<double>(counts.size());
        logEvidence = others.logEvidence - 0.5 * (counts / lambda).log1p().sum();
        evidenceGradient = others.evidenceGradient + Vector2(ofCategories, -ofCategories);
    }

    Vector mean(const Inputs& at) const override { return marginals(at).mean; }

    Marginals marginals(const Inputs& at) const override {
        const auto [features, shift] = reducedAt(at);
        Vector variance = product(features, weights_.root).rowwise().squaredNorm();
        for (Index category = 0; category < ownVariances_.size(); ++category) {
            variance += ownVariances_[category] * at.col(firstColumn_ + category).cwiseAbs2();
        }
        return {.mean = features * weights_.mean + shift,
                .variance = variance,
                .noiseVariance = Vector::Constant(at.rows(), square(noiseSd_))};
    }

    Matrix draws(const Inputs& at, const DrawSource& source) const override {
        const auto [features, shift] = reducedAt(at);
        const Index count = ownVariances_.size();
        const Matrix own =
            ownVariances_.cwiseSqrt().asDiagonal() * source.normals(features.cols() + count).bottomRows(count);
        return (product(features, weights_.draws(source)) + product(at.middleCols(firstColumn_, count), own))
                   .colwise() +
               shift;
    }

    double logEvidence;
    Vector2 evidenceGradient;

private:
    /// f = features · β + shift, plus each category's own error times its column.
    std::pair<Matrix, Vector> reducedAt(const Inputs& at) const {
        const Index count = ownVariances_.size();
        const Index size = weights_.mean.size();
        const Matrix fromCategories = at.middleCols(firstColumn_, count) * shrunkMeans_;
        Matrix features(at.rows(), size);
        features << Vector::Ones(at.rows()), at.leftCols(firstColumn_), at.rightCols(at.cols() - firstColumn_ - count);
        return {features - fromCategories.leftCols(size), fromCategories.col(size)};
    }

    Index firstColumn_;
    double noiseSd_;
    WeightBelief weights_;  // β
    Matrix shrunkMeans_;    // k x̄ and k ȳ
    Vector ownVariances_;
};

CategoryRegression::CategoryRegression(const Examples& examples)
    : firstColumn_(examples.categories.firstColumn),
      counts_(Vector::Zero(examples.categories.count)),
      means_(Matrix::Zero(counts_.size(), examples.x.cols() + 2)),
      pooled_(LinearSpace::plain(examples.x.cols()), examples.x, examples.y) {
    const Eigen::VectorXi& categories = examples.categories.ofRow;
    Matrix rows(examples.size(), means_.cols());
    rows << Vector::Ones(examples.size()), examples.x, examples.y;
    for (Index row = 0; row < rows.rows(); ++row) {
        counts_[categories[row]] += 1;
        means_.row(categories[row]) += rows.row(row);
    }
    means_ = counts_.cwiseMax(1).cwiseInverse().asDiagonal() * means_;
    within_ = triangularFactor(rows - means_(categories, everything));
}

double CategoryRegression::logEvidence(double priorSd, double noiseSd, Vector& gradient) const {
    const Posterior posterior(*this, priorSd, noiseSd);
    gradient = posterior.evidenceGradient;
    return posterior.logEvidence;
}

std::shared_ptr<const Predictive> CategoryRegression::predictive(double priorSd, double noiseSd) const {
    return std::make_shared<Posterior>(*this, priorSd, noiseSd);
}

}  // namespace credence
