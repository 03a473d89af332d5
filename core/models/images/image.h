#pragma once

#include "core/base/value.h"
#include "core/math/matrix.h"

namespace credence {

/// One channel, with rows from the top and values from 0 to 1.
using Plane = Eigen::ArrayXXf;
using Rgb = Eigen::Array3f;

struct Image {
    Image(Index rows, Index columns);
    explicit Image(const Pixels& pixels);

    Rgb at(Index row, Index column) const {
        return {channels[0](row, column), channels[1](row, column), channels[2](row, column)};
    }
    void set(Index row, Index column, const Rgb& colour);
    Plane brightness() const { return (channels[0] + channels[1] + channels[2]) / 3; }
    /// Rounded to eight bits. Models are given these too, so that they see what the user sees.
    Pixels pixels() const;

    std::array<Plane, 3> channels;
};

/// By a Gaussian of that many pixels. The edges repeat outwards.
Plane blurred(const Plane& plane, double sd);
/// These two give the same bits in every build, since networks train on their results.
Plane squareRootOf(Plane plane);
double totalOf(const Plane& plane);

/// The size of the central differences.
Plane steepness(const Plane& plane);

inline double logistic(double x) {
    return 1 / (1 + std::exp(-x));
}

}  // namespace credence
