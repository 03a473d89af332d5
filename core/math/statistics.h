#pragma once

#include "core/base/basics.h"

namespace credence {

/// The map from standardised units to the data's: value = shift + scale · standardised.
struct Scaling {
    double shift = 0;
    double scale = 1;

    double standardised(double value) const { return (value - shift) / scale; }
    double restored(double value) const { return shift + scale * value; }
};

/// 0 for no values.
double meanOf(std::span<const double> values);

/// The population standard deviation; exactly 0 for constant values.
double sdOf(std::span<const double> values);

/// That share of the way through the ordered values, of which there must be some.
double quantileOf(std::vector<double> values, double share);

/// By the mean and the population standard deviation. Constant values are only shifted.
Scaling standardScaling(std::span<const double> values);

/// At most `count` rows, evenly spread through the order of `values`, in that order.
std::vector<std::size_t> spreadRows(std::span<const double> values, std::size_t count);

/// At most `count` of `size` rows, picked at random but always the same. Unlike an even spread, it aliases no cycle.
std::vector<std::size_t> sampleRows(std::size_t size, std::size_t count);

}  // namespace credence
