#pragma once

#include "core/base/basics.h"

namespace credence {

/// A literal that holds exactly this text, and that Matplotlib will read as mathematics only if an author's label is.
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

/// Closed forms, for a script that would otherwise carry their numbers.
struct PythonFormulas {
    std::string code;
    /// By "panel/layer", a Python function of x. It gives a curve's or a region's heights, or a band's or bars' two
    /// ends, as under(function) does for the area to 0. A heat map's takes x and y.
    std::map<std::string, std::string> byLayer;
};

}  // namespace credence
