#pragma once

#include "core/math/matrix.h"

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
        point.array() -= rate / (1 - meanBias_) * mean_.array() /
                         ((square_.array() * (1 / (1 - squareBias_))).sqrt() + Scalar(1e-8));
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
