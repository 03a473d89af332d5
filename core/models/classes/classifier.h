#pragma once

#include "core/math/matrix.h"

namespace credence {

/// What a belief about class probabilities says at some cases, a row for each. Entropies are in nats.
struct ClassForecast {
    Matrix probabilities;  ///< Averaged over the belief.
    Vector total;          ///< The entropy of that mean.
    Vector aleatoric;      ///< The mean of the entropies.

    /// By Jensen's inequality 0 ≤ aleatoric ≤ total; this takes out what rounding adds.
    static ClassForecast of(Matrix probabilities, const Vector& meanEntropy);

    /// The mutual information between the class and the belief.
    Vector epistemic() const { return total - aleatoric; }
    Index likeliest(Index row) const;
};

/// Averages drawn probabilities and their entropies.
class DrawAverage {
public:
    DrawAverage(Index rows, Index classes);

    /// One draw at every row. The shares must sum to 1 in the end.
    void addLogits(const Eigen::Ref<const Eigen::MatrixXf>& logits, double share);

    Matrix probabilities;
    Vector entropy;

private:
    Eigen::ArrayXXf shifted_;
    Eigen::ArrayXXf weights_;
    Eigen::ArrayXf totals_;
};

/// Each row's softmax.
Matrix softmaxRows(const Matrix& logits);

/// Immutable, so threads may share it.
class Classifier {
public:
    virtual ~Classifier() = default;

    virtual ClassForecast forecast(const Inputs& at) const = 0;
    /// Probabilities drawn from the belief, as a matrix like `forecast`'s for each draw; fewer if it has fewer.
    virtual std::vector<Matrix> draws(const Inputs& at, Index count) const = 0;
};

}  // namespace credence
