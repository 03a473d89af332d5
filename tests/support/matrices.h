#pragma once

#include "core/base/random.h"
#include "support/checks.h"

namespace credence {

inline Matrix normalMatrix(Index rows, Index columns, std::uint64_t seed) {
    RandomStream stream(seed, "test", static_cast<std::uint64_t>(rows * 1000 + columns));
    Matrix matrix(rows, columns);
    for (double& value : matrix.reshaped()) {
        value = stream.normal();
    }
    return matrix;
}

inline bool nearMatrix(const Matrix& actual, const Matrix& expected, double tolerance) {
    return actual.rows() == expected.rows() &&
           near(toNumbers(actual.reshaped()), toNumbers(expected.reshaped()), tolerance);
}

inline Vector finiteDifferences(const std::function<double(const Vector&)>& function, const Vector& at,
                                double step = 1e-5) {
    Vector gradient(at.size());
    for (Index i = 0; i < at.size(); ++i) {
        const Vector move = step * Vector::Unit(at.size(), i);
        gradient[i] = (function(at + move) - function(at - move)) / (2 * step);
    }
    return gradient;
}

/// By Gauss–Jordan elimination, so that it shares nothing with the product's factorisations. For positive definite
/// matrices.
struct PlainInverse {
    explicit PlainInverse(Matrix a) : inverse(Matrix::Identity(a.rows(), a.rows())) {
        for (Index k = 0; k < a.rows(); ++k) {
            logDeterminant += std::log(a(k, k));
            inverse.row(k) /= a(k, k);
            a.row(k) /= double{a(k, k)};
            for (Index i = 0; i < a.rows(); ++i) {
                const double multiple = i == k ? 0 : a(i, k);
                a.row(i) -= multiple * a.row(k);
                inverse.row(i) -= multiple * inverse.row(k);
            }
        }
    }

    /// ln N(y | 0, A)
    double logDensity(const Vector& y) const {
        return -0.5 * (y.dot(inverse * y) + logDeterminant + static_cast<double>(y.size()) * std::log(2 * M_PI));
    }

    Matrix inverse;
    double logDeterminant = 0;
};

}  // namespace credence
