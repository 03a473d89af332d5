#include "core/models/images/image.h"

#include "core/math/reproducible.h"

namespace credence {
namespace {

/// Row i of the result is row i + `offset`, or the nearest that exists.
Plane shiftedRows(const Plane& plane, Index offset) {
    Plane result(plane.rows(), plane.cols());
    const Index reach = std::min(std::abs(offset), plane.rows());
    const Index rest = plane.rows() - reach;
    if (offset >= 0) {
        result << plane.bottomRows(rest), plane.bottomRows(1).replicate(reach, 1);
    } else {
        result << plane.topRows(1).replicate(reach, 1), plane.topRows(rest);
    }
    return result;
}

Plane blurredDown(const Plane& plane, double sd) {
    Plane sum = plane;
    float total = 1;
    for (Index offset = 1; static_cast<double>(offset) <= 2.5 * sd + 1; ++offset) {
        const auto weight = static_cast<float>(std::exp(-0.5 * std::pow(static_cast<double>(offset) / sd, 2)));
        sum += weight * (shiftedRows(plane, offset) + shiftedRows(plane, -offset));
        total += 2 * weight;
    }
    return sum / total;
}

Plane slopeDown(const Plane& plane) {
    return (shiftedRows(plane, 1) - shiftedRows(plane, -1)) / 2;
}

}  // namespace

Image::Image(Index rows, Index columns) {
    channels.fill(Plane::Zero(rows, columns));
}

Image::Image(const Pixels& pixels) : Image(pixels.height(), pixels.width) {
    for (Index i = 0; i < std::ssize(pixels.rgb); ++i) {
        channels.at(i % 3)(i / 3 / pixels.width, i / 3 % pixels.width) = static_cast<float>(pixels.rgb[i]) / 255;
    }
}

void Image::set(Index row, Index column, const Rgb& colour) {
    for (Index i = 0; i < 3; ++i) {
        channels.at(i)(row, column) = colour[i];
    }
}

Pixels Image::pixels() const {
    Pixels result{.width = static_cast<int>(channels[0].cols())};
    for (Index i = 0; i < channels[0].size(); ++i) {
        for (const float value : at(i / result.width, i % result.width)) {
            result.rgb.push_back(static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0F, 1.0F))));
        }
    }
    return result;
}

Plane blurred(const Plane& plane, double sd) {
    return sd > 0 ? Plane(blurredDown(blurredDown(plane, sd).transpose(), sd).transpose()) : plane;
}

Plane squareRootOf(Plane plane) {
    reproducible::sqrt(Eigen::VectorXf::Map(plane.data(), plane.size()));
    return plane;
}

double totalOf(const Plane& plane) {
    return reproducible::sum(Eigen::ArrayXf::Map(plane.data(), plane.size()));
}

Plane steepness(const Plane& plane) {
    return squareRootOf(slopeDown(plane).square() + slopeDown(plane.transpose()).transpose().square());
}

}  // namespace credence
