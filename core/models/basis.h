#pragma once

#include "core/base/interval.h"
#include "core/math/matrix.h"

namespace credence {

/// The constant 1, then `size` − 1 functions of one input, or the inputs themselves.
struct Basis {
    enum class Kind { Polynomial, Gaussian, Sigmoid, Fourier, Identity };

    Kind kind = Kind::Polynomial;
    Index size = 2;
    Interval centres;  ///< The first and the last centre; a lone one sits in the middle.
    double width = 1;
    double period = 1;

    /// Φ: a row for each x and a column for each function.
    Matrix operator()(const Inputs& inputs) const;
};

}  // namespace credence
