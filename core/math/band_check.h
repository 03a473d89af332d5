#pragma once

#include "core/math/matrix.h"

namespace credence {

// Whether predictions for rows that a model did not see agree with its band. A standardised residual is such a row's
// error divided by its predictive standard deviation, or the normal quantile of its predictive distribution function.
// Under a model that is right, the residuals are standard normal, and each check fails for about one table in 1,000.

inline constexpr auto singleRowFinding = "One row cannot show how noisy the data are, so the band's width is a guess.";

/// One sentence for the plot if the 95% band holds far too few of the rows, or is far wider than their errors.
std::optional<std::string> bandContradiction(const Vector& standardisedResiduals);

/// The same for a curve over the input `x`. It also finds a band that is wrong in one part of the range, and a
/// curve that misses a pattern in the data.
std::optional<std::string> bandContradiction(const Vector& standardisedResiduals, const Vector& x);

}  // namespace credence
