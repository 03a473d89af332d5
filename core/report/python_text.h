#pragma once

#include "core/base/basics.h"

namespace credence {

/// A literal that holds exactly this text, and that Matplotlib will not read as mathematics.
std::string pythonLabel(const std::string& text);

/// "np.array([…])", in lines that fit a page, with numbers that read back exactly.
std::string pythonArray(std::span<const double> values);

/// A lab's model, for a script that draws its prediction.
struct PythonModel {
    /// Defines x, y, seen, level, y_noise_sd, and belief(at, count): the mean and the covariance of f, given the first
    /// `count` points. For the parts that need them, belief() also takes an estimator, and z holds inducing points.
    std::string code;
    std::string fullPosterior;  ///< What follows belief()'s arguments to get the posterior, whatever the estimator.
    std::uint64_t seed = 0;
    int draws = 0;
};

}  // namespace credence
