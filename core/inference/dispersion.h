#pragma once

#include "core/models/distributions/family.h"
#include "core/models/predictive.h"

namespace credence {

/// The dispersion of a family with a log link, from the differences between neighbouring rows. It needs no model of f.
/// Where f changes much from one row to the next, it errs towards a wider band.
double dispersionAmongNeighbours(const Family& family, const Inputs& x, const Vector& y);

}  // namespace credence
