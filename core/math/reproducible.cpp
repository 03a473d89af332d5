// These loops have no branches and no calls, so that the compiler can put them in vector registers.

#include "core/math/reproducible.h"

#include <bit>

namespace credence::reproducible {
namespace {

constexpr int mantissaBits = 23;
constexpr std::uint32_t exponentBias = 127;
/// ln 2 in two parts. The first has so few bits that its product with an exponent is exact.
constexpr float lnTwoHigh = 0.693359375F;
constexpr float lnTwoLow = -2.12194440e-4F;

/// By Horner's rule, from the constant term up.
template <typename... Rest>
float polynomial([[maybe_unused]] float x, float constant, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return constant;
    } else {
        return constant + x * polynomial(x, rest...);
    }
}

/// eˣ = 2ⁿ eʳ, where n is the whole number nearest to x / ln 2, and eʳ is a short Taylor series.
float expOf(float x) {
    constexpr float limit = 80;
    // Adding 1.5 · 2²³ rounds to a whole number, and leaves that number in the lowest bits.
    constexpr float rounder = 0x1.8p23F;
    x = x < -limit ? -limit : x;
    x = x > limit ? limit : x;
    const float shifted = x * std::numbers::log2e_v<float> + rounder;
    const float n = shifted - rounder;
    const float r = (x - n * lnTwoHigh) - n * lnTwoLow;
    const auto power = std::bit_cast<float>((std::bit_cast<std::uint32_t>(shifted) + exponentBias) << mantissaBits);
    return power * polynomial(r, 1, 1.0F, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040);
}

/// ln((1 + s) / (1 − s)) = 2 (s + s³/3 + s⁵/5 + …), for |s| up to 1/3.
float logOfRatio(float s) {
    return 2 * s * polynomial(s * s, 1, 1.0F / 3, 1.0F / 5, 1.0F / 7, 1.0F / 9, 1.0F / 11, 1.0F / 13);
}

/// ln x = n ln 2 + ln m, where x = 2ⁿ m and m is from √½ to √2.
float logOf(float x) {
    constexpr auto rootOfHalf = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
    const std::int32_t exponent = (std::bit_cast<std::int32_t>(x) - rootOfHalf) >> mantissaBits;
    const auto m = std::bit_cast<float>(std::bit_cast<std::int32_t>(x) - (exponent << mantissaBits));
    const auto n = static_cast<float>(exponent);
    return n * lnTwoHigh + (n * lnTwoLow + logOfRatio((m - 1) / (m + 1)));
}

/// max(x, 0) + ln(1 + e), where e = exp(−|x|) and 1 + e = (1 + s) / (1 − s) for s = e / (2 + e).
float softplusOf(float x) {
    const float e = expOf(-std::abs(x));
    return (x > 0 ? x : 0) + logOfRatio(e / (2 + e));
}

template <float (*function)(float)>
void applyToEach(float* values, Index count) {
    for (Index i = 0; i < count; ++i) {
        values[i] = function(values[i]);
    }
}

}  // namespace

void exp(Eigen::Ref<Eigen::VectorXf> values) {
    applyToEach<expOf>(values.data(), values.size());
}

void log(Eigen::Ref<Eigen::VectorXf> values) {
    applyToEach<logOf>(values.data(), values.size());
}

void sqrt(Eigen::Ref<Eigen::VectorXf> values) {
    applyToEach<std::sqrt>(values.data(), values.size());
}

void softplus(Eigen::Ref<Eigen::VectorXf> values) {
    applyToEach<softplusOf>(values.data(), values.size());
}

// The Taylor series near 0, and elsewhere formula 7.1.26 of Abramowitz and Stegun (1964).
void erf(Eigen::Ref<Eigen::VectorXf> values, Eigen::Ref<Eigen::VectorXf> derivatives) {
    constexpr float slopeAtZero = 2 * std::numbers::inv_sqrtpi_v<float>;
    constexpr float endOfSeries = 0.7F;
    float* const x = values.data();
    float* const slopes = derivatives.data();
    for (Index i = 0, count = values.size(); i < count; ++i) {
        const float squared = x[i] * x[i];
        const float bell = expOf(-squared);
        const float series =
            slopeAtZero * x[i] *
            polynomial(squared, 1, -1.0F / 3, 1.0F / 10, -1.0F / 42, 1.0F / 216, -1.0F / 1320, 1.0F / 9360);
        const float t = 1 / (1 + 0.3275911F * std::abs(x[i]));
        const float tail =
            bell * t * polynomial(t, 0.254829592F, -0.284496736F, 1.421413741F, -1.453152027F, 1.061405429F);
        const float far = std::copysign(1 - tail, x[i]);
        x[i] = std::abs(x[i]) < endOfSeries ? series : far;
        slopes[i] = slopeAtZero * bell;
    }
}

void adamStep(Eigen::Ref<Eigen::VectorXf> point, const Eigen::VectorXf& mean, const Eigen::VectorXf& square, float rate,
              float squareScale, float epsilon) {
    // An unused weight decays without end. It becomes 0 long before it is denormal, since the program flushes denormal
    // numbers to 0 and a browser cannot.
    constexpr float negligible = 1e-18F;
    float* const values = point.data();
    const float* const means = mean.data();
    const float* const squares = square.data();
    for (Index i = 0, count = point.size(); i < count; ++i) {
        const float next = values[i] - rate * means[i] / (std::sqrt(squares[i] * squareScale) + epsilon);
        values[i] = std::abs(next) < negligible ? 0 : next;
    }
}

}  // namespace credence::reproducible
