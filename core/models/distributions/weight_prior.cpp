#include "core/models/distributions/weight_prior.h"

namespace credence {

LogTerms WeightPrior::smooth(double w, double scale) const {
    const double u = w / scale;
    const double radius = rounding > 0 ? std::sqrt(u * u + square(rounding)) : std::abs(u);
    const LogTerms terms = at(radius);
    const double cosine = radius > 0 ? u / radius : 0;
    const double bend =
        rounding > 0 ? terms.curvature * square(cosine) - terms.slope * (1 - square(cosine)) / radius : terms.curvature;
    return {terms.value, terms.slope * cosine / scale, bend / square(scale)};
}

double WeightPrior::weight(double w, double scale) const {
    const double radius = std::max(std::hypot(w / scale, rounding), 1e-8);
    return -at(radius).slope / radius / square(scale);
}

}  // namespace credence
