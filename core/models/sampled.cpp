#include "core/models/sampled.h"

#include "core/math/least_squares.h"

namespace credence {

Sampled::Sampled(std::shared_ptr<const Predictive> rest, std::function<Matrix(const Inputs&)> features, Matrix weights)
    : rest_(std::move(rest)),
      features_(std::move(features)),
      weights_(std::move(weights)),
      moments_(momentsOf(weights_)),
      normals_(DrawSource{.count = 1}.normals(weights_.cols())) {}

Marginals Sampled::marginals(const Inputs& at) const {
    const Matrix features = features_(at);
    Marginals all = rest_->marginals(at);
    all.mean += features * moments_.mean;
    all.variance += product(features, moments_.root).rowwise().squaredNorm();
    return all;
}

Matrix Sampled::draws(const Inputs& at, const DrawSource& source) const {
    const Index count = std::min(source.count, weights_.cols());
    return rest_->draws(at, source).leftCols(count) + product(features_(at), weights_.leftCols(count));
}

Matrix Sampled::sample(const Inputs& at) const {
    const Marginals rest = rest_->marginals(at);
    Matrix values = product(features_(at), weights_).colwise() + rest.mean;
    values.noalias() += rest.epistemicSd() * normals_.transpose();
    return values;
}

WeightBelief momentsOf(const Matrix& draws) {
    const Vector mean = draws.rowwise().mean();
    Matrix centred = Matrix::Zero(std::max(draws.rows(), draws.cols()), draws.rows());
    centred.topRows(draws.cols()) = (draws.colwise() - mean).transpose() / std::sqrt(draws.cols());
    return {mean, triangularFactor(std::move(centred)).transpose()};
}

}  // namespace credence
