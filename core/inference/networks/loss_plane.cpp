#include "core/inference/networks/loss_plane.h"

#include "core/base/parallel.h"

namespace credence {

LossPlane::LossPlane(const NetworkProblem& problem, const TrainingSettings& settings)
    : priorSd_(problem.priorSd.cast<double>()), scoredRows_(std::min<Index>(problem.rows(), 500)) {
    for (int member = 0; member < 3; ++member) {
        trainers_.push_back(std::make_unique<MapTrainer>(problem, settings, member));
    }
}

double LossPlane::lossAt(const VectorF& weights) {
    VectorF unused = VectorF::Zero(weights.size());
    const double loss = trainers_.front()->lossOn(weights, {0, scoredRows_}, unused).total();
    return std::isfinite(loss) ? loss : std::numeric_limits<float>::max();
}

void LossPlane::advance() {
    constexpr int trainingPieces = 20;
    if (const int total = trainers_.front()->totalSteps(); step_ < total) {
        const int until = std::min(total, step_ + total / trainingPieces + 1);
        parallelFor(std::ssize(trainers_), [&](Index member) { trainers_[member]->advanceTo(until); });
        step_ = until;
    } else if (solutionLosses_.empty()) {
        spanPlane();
    } else {
        const double y = evenGrid(ranges_[1], cells)[losses_.size() / cells];
        append(losses_, transformed(evenGrid(ranges_[0], cells), [&](double x) {
                   return lossAt(solutions_.col(0) + priorSd_.cwiseProduct(axes_ * Vector2(x, y)).cast<float>());
               }));
    }
}

void LossPlane::spanPlane() {
    constexpr double leastLength = 0.02;
    constexpr int placesOnLine = 41;
    solutions_.resize(priorSd_.size(), 3);
    solutions_ << trainers_[0]->parameters(), trainers_[1]->parameters(), trainers_[2]->parameters();
    const Numbers onLine = transformed(evenGrid({0, 1}, placesOnLine), [&](double share) {
        return lossAt(solutions_.col(0) + static_cast<float>(share) * (solutions_.col(1) - solutions_.col(0)));
    });
    barrier_ = extentOf(onLine).high - std::max(onLine.front(), onLine.back());
    solutionLosses_ = {onLine.front(), onLine.back(), lossAt(solutions_.col(2))};

    // Gram–Schmidt.
    axes_ = fromOrigin(solutions_).rightCols(2);
    const double firstLength = axes_.col(0).norm();
    axes_.col(0).normalize();
    axes_.col(1) -= axes_.col(0).dot(axes_.col(1)) * axes_.col(0);
    isFlat_ = std::min(firstLength, axes_.col(1).norm()) < leastLength;
    axes_.col(1).normalize();
    const Matrix corners = projected(solutions_);
    const Vector2 low = corners.rowwise().minCoeff();
    const Vector2 high = corners.rowwise().maxCoeff();
    for (const Index axis : {0, 1}) {
        ranges_.at(axis) = around((low[axis] + high[axis]) / 2, 0.9 * (high - low).maxCoeff());
    }
}

Matrix LossPlane::fromOrigin(const MatrixF& weights) const {
    return priorSd_.cwiseInverse().asDiagonal() * (weights.colwise() - solutions_.col(0)).cast<double>();
}

Matrix LossPlane::projected(const MatrixF& weights) const {
    return transposeProduct(axes_, fromOrigin(weights));
}

Vector LossPlane::distances(const MatrixF& weights) const {
    const Vector whole = fromOrigin(weights).colwise().squaredNorm();
    const Vector within = projected(weights).colwise().squaredNorm();
    return (whole - within).cwiseMax(0).cwiseSqrt();
}

}  // namespace credence
