#pragma once

#include "core/base/interval.h"
#include "core/math/matrix.h"
#include "core/math/typed_function.h"

namespace credence {

/// The constant 1, then `size` − 1 functions of one input, or the inputs themselves.
struct Basis {
    enum class Kind { Polynomial, Gaussian, Sigmoid, Fourier, Typed, Identity };

    Kind kind = Kind::Polynomial;
    Index size = 2;
    Interval centres;  ///< The first and the last centre; a lone one sits in the middle.
    double width = 1;
    double period = 1;
    /// Of a typed basis, which has no constant unless the user types one.
    std::vector<TypedFunction> typed;
    Numbers typedValues;

    /// Φ: a row for each x and a column for each function.
    Matrix operator()(const Inputs& inputs) const;
};

}  // namespace credence
