#pragma once

#include "core/math/matrix.h"

namespace credence {

/// Points, one in each column, with weights that sum to 1.
struct WeightedPoints {
    Matrix points;
    Vector weights;
};

/// For expectations under a standard normal in the plane. The small rule is Gauss–Hermite's, exact up to degree 5 in
/// each coordinate; the large one is the trapezoid rule, which converges geometrically for smooth functions.
const WeightedPoints& smallNormalRule();
const WeightedPoints& largeNormalRule();
/// The trapezoid rule with a sixth of those points, for a function that is expensive to evaluate.
const WeightedPoints& mediumNormalRule();

/// Standard normal points in any dimension, one in each row, spread more evenly than draws: a scrambled Halton sequence
/// and its mirror image, with exactly the right mean and covariance. `count` is even, and over twice the dimension.
Matrix evenNormals(Index count, Index dimension);

}  // namespace credence
