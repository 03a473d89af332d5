#pragma once

#include "core/math/reproducible.h"

namespace credence {

/// Kingma and Ba's optimiser. A step allocates nothing.
template <typename Scalar>
class Adam {
public:
    using Values = Eigen::VectorX<Scalar>;

    explicit Adam(Index size, Scalar meanDecay = Scalar(0.9), Scalar squareDecay = Scalar(0.99))
        : meanDecay_(meanDecay), squareDecay_(squareDecay), mean_(Values::Zero(size)), square_(Values::Zero(size)) {}

    void descend(Values& point, const Values& gradient, Scalar rate) {
        mean_ += (1 - meanDecay_) * (gradient - mean_);
        square_ += (1 - squareDecay_) * (gradient.cwiseAbs2() - square_);
        meanBias_ *= meanDecay_;
        squareBias_ *= squareDecay_;
        constexpr auto epsilon = Scalar(1e-8);
        const Scalar unbiasedRate = rate / (1 - meanBias_);
        const Scalar squareScale = 1 / (1 - squareBias_);
        if constexpr (std::is_same_v<Scalar, float>) {
            reproducible::adamStep(point, mean_, square_, unbiasedRate, squareScale, epsilon);
        } else {
            point.array() -= unbiasedRate * mean_.array() / ((square_.array() * squareScale).sqrt() + epsilon);
        }
    }

private:
    Scalar meanDecay_;
    Scalar squareDecay_;
    Scalar meanBias_ = 1;
    Scalar squareBias_ = 1;
    Values mean_;
    Values square_;
};

}  // namespace credence
