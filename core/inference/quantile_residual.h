#pragma once

#include "core/models/distributions/family.h"

namespace credence {

/// A predictive distribution of y, as a mixture of one family. The weights need not sum to 1.
struct FamilyMixture {
    Vector latents;
    Vector noiseSds;
    Vector weights;
};

/// The normal quantile of P(Y ≤ y), which is standard normal if y comes from the mixture. A whole number takes a random
/// place within its own probability (Dunn and Smyth, 1996).
double quantileResidual(const Family& family, double y, const FamilyMixture& mixture, RandomStream& stream);

}  // namespace credence
