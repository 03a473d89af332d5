#include "core/models/classes/softmax_fit.h"

namespace credence {

Matrix classContrasts(Index classes) {
    if (classes <= 2) {
        return Vector2(-0.5, 0.5);
    }
    // Helmert's: each class against the mean of those before it.
    Matrix contrasts = Matrix::Zero(classes, classes - 1);
    for (Index k = 1; k < classes; ++k) {
        contrasts.col(k - 1).head(k).setConstant(-1);
        contrasts(k, k - 1) = static_cast<double>(k);
        contrasts.col(k - 1).normalize();
    }
    return contrasts;
}

SoftmaxFit::SoftmaxFit(const Matrix& latents, const Vector& classes)
    : contrasts_(classContrasts(latents.cols() + 1)), chances_(product(latents, contrasts_.transpose())) {
    // Sums leave out the leading term, so that a chance near 1 keeps the digits of its complement.
    Matrix errors(chances_.rows(), chances_.cols());
    for (Index row = 0; row < chances_.rows(); ++row) {
        auto values = chances_.row(row).array();
        const auto own = static_cast<Index>(classes[row]);
        Index top = 0;
        values -= values.maxCoeff(&top);
        logLikelihood_ += values[own];
        values = values.exp();
        values[top] = 0;
        const double rest = values.sum();
        values[top] = 1;
        values /= 1 + rest;
        logLikelihood_ -= std::log1p(rest);
        errors.row(row) = -values;
        errors(row, own) = 0;
        errors(row, own) = -errors.row(row).sum();
    }
    centres_ = product(chances_, contrasts_);
    slope_ = product(errors, contrasts_);
}

Vector SoftmaxFit::curvature(Index a, Index b) const {
    Vector total = Vector::Zero(chances_.rows());
    for (Index k = 0; k < chances_.cols(); ++k) {
        total.array() += chances_.col(k).array() * (contrasts_(k, a) - centres_.col(a).array()) *
                         (contrasts_(k, b) - centres_.col(b).array());
    }
    return total;
}

Matrix SoftmaxFit::timesCurvature(const Matrix& change) const {
    const Vector mean = centres_.cwiseProduct(change).rowwise().sum();
    const Matrix weighted = chances_.cwiseProduct(product(change, contrasts_.transpose()).colwise() - mean);
    return product(weighted, contrasts_) - Vector(weighted.rowwise().sum()).asDiagonal() * centres_;
}

Matrix SoftmaxFit::curvatureSlope(const Matrix& covariances) const {
    // W is the covariance of the class's row of Q, so its slope is the third central moment.
    const Index size = contrasts_.cols();
    Matrix result(chances_.rows(), size);
    for (Index row = 0; row < result.rows(); ++row) {
        const Matrix offsets = contrasts_.rowwise() - centres_.row(row);
        const Vector spreads =
            product(offsets, covariances.row(row).reshaped(size, size)).cwiseProduct(offsets).rowwise().sum();
        result.row(row) = transposeProduct(spreads.cwiseProduct(chances_.row(row).transpose()), offsets);
    }
    return result;
}

}  // namespace credence
