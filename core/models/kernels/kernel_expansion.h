#pragma once

#include "core/base/interval.h"
#include "core/math/matrix.h"

namespace credence {

// A kernel on one input, written as a sum of products of three kinds of factor. Each kind has a finite state, so that
// a Kalman filter can fit the whole kernel in a time that is linear in the rows.

/// A Matérn kernel of variance 1. Its state is the function and its first `order` − 1 derivatives.
struct MaternFactor {
    int order = 1;    ///< ν + ½, from 1 to 3.
    double rate = 1;  ///< √(2ν)/ℓ
};

/// The kernel Σ φ(x) φ(x′) of a few functions, whose weights are its state.
struct BasisFactor {
    Index count = 1;
    std::function<void(double x, double* values)> write;
};

/// `variance` times the product of its factors.
struct KernelTerm {
    double variance = 1;
    double rbfPrecision = 0;  ///< 1/ℓ² of an RBF factor, or 0 if there is none.
    std::vector<MaternFactor> materns;
    std::vector<BasisFactor> bases;
};

using KernelExpansion = std::vector<KernelTerm>;

/// How closely an expansion that is not exact must follow its kernel.
struct ExpansionGoal {
    Interval x;  ///< Where the data lie.
    /// The part of the kernel's spectrum that is lost is about e to the power of minus this.
    double resolution = 20;
};

}  // namespace credence
