#pragma once

#include "core/base/basics.h"

namespace credence {

/// The chance that a positive case scores above a negative one, with ties as a half. Both lists must have members.
double areaUnderRoc(const Numbers& positives, const Numbers& negatives);

/// The share of positives above each threshold, against the share of negatives. Ties make a slope.
struct RocCurve {
    RocCurve(const Numbers& positives, const Numbers& negatives);

    Numbers falseAlarms{0};
    Numbers hits{0};
};

/// Mean confidence and accuracy in each of ten equal bins that has cases. A bin holds its upper edge.
struct Reliability {
    /// `correct` is 1 or 0 for each case.
    Reliability(const Numbers& confidences, const Numbers& correct);

    /// The expected calibration error: Σ share · |accuracy − confidence|.
    double error() const;

    Numbers confidence;
    Numbers accuracy;
    Numbers share;
};

/// The ⌈(n + 1) level⌉-th smallest of n scores, which a new one stays within with at least that probability. It is
/// infinite if there are too few.
double conformalQuantile(Numbers scores, double level);

/// The mean of `values` over the least uncertain cases, for each share in (0, 1] of them. Cases of equal uncertainty
/// count in equal parts, so their order cannot matter.
Numbers retainedMeans(const Numbers& uncertainties, const Numbers& values, const Numbers& shares);

/// The positions of `values` from the least to the greatest; equal ones stay in order.
std::vector<std::size_t> ascendingOrder(const Numbers& values);

/// The standard error of the mean; 0 for fewer than two values.
double standardError(const Numbers& values);

}  // namespace credence
