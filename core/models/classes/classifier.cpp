#include "core/models/classes/classifier.h"

namespace credence {

ClassForecast ClassForecast::of(Matrix probabilities, const Vector& meanEntropy) {
    probabilities.array().colwise() /= Vector(probabilities.rowwise().sum()).array();
    const Vector total = -(probabilities.array() * probabilities.array().max(1e-300).log()).rowwise().sum().min(0);
    // Draws are in single precision, so less than this is no disagreement.
    const Vector aleatoric = (total.array() - meanEntropy.array() < 2e-6).select(total, meanEntropy.cwiseMax(0));
    return {std::move(probabilities), total.cwiseAbs(), aleatoric.cwiseAbs()};
}

Index ClassForecast::likeliest(Index row) const {
    Index best = 0;
    probabilities.row(row).maxCoeff(&best);
    return best;
}

DrawAverage::DrawAverage(Index rows, Index classes)
    : probabilities(Matrix::Zero(rows, classes)), entropy(Vector::Zero(rows)) {}

void DrawAverage::addLogits(const Eigen::Ref<const Eigen::MatrixXf>& logits, double share) {
    totals_ = logits.rowwise().maxCoeff();
    shifted_ = (logits.array().colwise() - totals_).max(-60);
    weights_ = shifted_.exp();
    totals_ = weights_.rowwise().sum();
    weights_.colwise() /= totals_;
    probabilities.array() += share * weights_.cast<double>();
    totals_ = totals_.log() - (weights_ * shifted_).rowwise().sum();
    entropy.array() += share * totals_.cast<double>();
}

Matrix softmaxRows(const Matrix& logits) {
    const Array weights = (logits.colwise() - logits.rowwise().maxCoeff()).array().exp();
    return weights.colwise() / weights.rowwise().sum();
}

}  // namespace credence
