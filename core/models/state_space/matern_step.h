#pragma once

#include "core/math/lanes.h"
#include "core/math/matrix.h"

namespace credence {

/// How the state of a Matérn process of variance 1 changes over a distance u, in units of 1/rate. The state holds the
/// function and its first `Order` − 1 derivatives by u. It becomes A · state + noise, where the noise has covariance Q.
template <int Order>
struct MaternStep {
    using Square = Eigen::Matrix<double, Order, Order>;

    /// Beyond this distance nothing of the state is left, and the polynomials could overflow.
    static constexpr double farthest = 300;

    /// Eigen's exponential is inlined. A call of std::exp would move the filter's state out of the registers.
    [[gnu::always_inline]] explicit MaternStep(double distance)
        : u(std::min(distance, farthest)), decay(Eigen::Array2d::Constant(-u).exp().eval()[0]) {}

    /// The covariance of the state before any data.
    static Square stationary() {
        Square covariance = Square::Identity();
        if constexpr (Order == 3) {
            covariance(1, 1) = 1.0 / 3;
            covariance(0, 2) = covariance(2, 0) = -1.0 / 3;
        }
        return covariance;
    }

    /// A = exp(F u), where F has the one eigenvalue −1, so that A is e⁻ᵘ times a polynomial.
    [[gnu::always_inline]] Square transition() const {
        Square a;
        if constexpr (Order == 1) {
            a(0, 0) = 1;
        } else if constexpr (Order == 2) {
            a.col(0) = Vector2(1 + u, -u);
            a.col(1) = Vector2(u, 1 - u);
        } else {
            const double half = u * u / 2;
            a.col(0) = Eigen::Vector3d(1 + u + half, -half, half - u);
            a.col(1) = Eigen::Vector3d(u + 2 * half, 1 + u - 2 * half, 2 * half - 3 * u);
            a.col(2) = Eigen::Vector3d(half, u - half, 1 - 2 * u + half);
        }
        return decay * a;
    }

    /// Q is a multiple of ∫ a(t) a(t)ᵀ dt from 0 to u, where a is the last column of A. The usual form, P − A P Aᵀ with
    /// the stationary P, would cancel to nothing when the length-scale is far longer than the step.
    [[gnu::always_inline]] Square noise() const {
        const auto g = incompleteGammas();
        Square q;
        if constexpr (Order == 1) {
            q(0, 0) = g[0];
        } else if constexpr (Order == 2) {
            q(0, 0) = g[2];
            q(0, 1) = q(1, 0) = g[1] - g[2];
            q(1, 1) = 2 * (g[0] - g[1]) + g[2];
        } else {
            constexpr double third = 1.0 / 3;
            q(0, 0) = g[4];
            q(0, 1) = q(1, 0) = g[3] - g[4];
            q(0, 2) = q(2, 0) = 2 * third * g[2] - 2 * g[3] + g[4];
            q(1, 1) = 4 * third * g[2] - 2 * g[3] + g[4];
            q(1, 2) = q(2, 1) = third * (4 * g[1] - 10 * g[2]) + 3 * g[3] - g[4];
            q(2, 2) = third * (8 * g[0] - 16 * g[1] + 20 * g[2]) - 4 * g[3] + g[4];
        }
        return q;
    }

    double u;
    double decay;  ///< e⁻ᵘ

private:
    static constexpr int powers = 2 * Order - 1;

    /// Entry k is the regularised incomplete gamma function P(k + 1, 2u), which is 2ᵏ⁺¹/k! times ∫ tᵏ e⁻²ᵗ dt.
    [[gnu::always_inline]] std::array<double, powers> incompleteGammas() const {
        constexpr double seriesLimit = 0.25;
        constexpr int seriesTerms = 8;
        const double z = 2 * u;
        std::array<double, powers + 1> poisson{decay * decay};  // e⁻ᶻ zᵏ/k!
        unrolled<powers>([&](int k) { poisson[k + 1] = poisson[k] * z * (1.0 / (k + 1)); });
        double highest = 1;
        if (z < seriesLimit) {
            unrolled<seriesTerms>([&](int i) { highest = 1 + highest * (z * (1.0 / (powers + seriesTerms - i))); });
            highest *= poisson[powers];
        } else {
            unrolled<powers>([&](int k) { highest -= poisson[k]; });
        }
        std::array<double, powers> gammas{};
        gammas[powers - 1] = highest;
        unrolled<powers - 1>([&](int i) { gammas[powers - 2 - i] = gammas[powers - 1 - i] + poisson[powers - 1 - i]; });
        return gammas;
    }
};

}  // namespace credence
