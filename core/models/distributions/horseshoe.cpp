#include <algorithm>
#include <numbers>

#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// N(0, λ²) averaged over a half-Cauchy λ (Carvalho, Polson and Scott, 2010) is h(t) / √(2π³), with t = u²/2 and
/// h(t) = eᵗ E₁(t).
LogTerms horseshoeAt(double u) {
    const double t = std::max(u * u / 2, 1e-150);
    const double h = scaledExponentialIntegral(t);
    const double value = std::log(h) - 0.5 * logTwoPi - std::log(std::numbers::pi);
    if (t > 1e5) {  // the tail is 1/u², and the exact terms would cancel
        return {value, -2 / u, -1 / t};
    }
    const double byT = 1 - 1 / (t * h);
    return {value, byT * u, -byT - 2 * t * (h + t * h - 1) / square(t * h)};
}

/// Given u, x = 1 + 1/λ² has the density e^(−t x) / x from 1 on. Drawn by rejection, under 1/x up to the knee at 1/t
/// and under an exponential beyond it.
double horseshoePrecision(double u, RandomStream& stream) {
    const double t = std::max(u * u / 2, 1e-150);
    const double knee = std::max(1.0, 1 / t);
    const double head = std::log(knee);
    const double tail = std::exp(-t * (knee - 1)) / (t * knee);
    while (true) {
        const bool inHead = stream.uniform() * (head + tail) < head;
        const double precision =
            inHead ? std::expm1(head * stream.uniform()) : knee - 1 - std::log1p(-stream.uniform()) / t;
        if (stream.uniform() < (inHead ? std::exp(-t * precision) : knee / (1 + precision))) {
            return precision;
        }
    }
}

double horseshoeDraw(RandomStream& stream) {
    const double local = std::tan(std::numbers::pi / 2 * stream.uniform());
    return local * stream.normal();
}

}  // namespace

Distribution horseshoeDistribution() {
    const PriorKind prior{
        .label = "Horseshoe",
        .density = {.at = horseshoeAt, .draw = horseshoeDraw, .rounding = 0.1, .drawPrecision = horseshoePrecision},
        .spellings = {.equation = "Horseshoe({scale})",
                      .statement = "normal({centre}, {scale} * {local})\n{local} ~ half_cauchy(1)"}};
    return {.name = "horseshoe", .prior = prior};
}

}  // namespace credence
