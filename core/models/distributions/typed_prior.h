#pragma once

#include "core/models/distributions/typed_distributions.h"

namespace credence {

/// A typed distribution whose arguments are numbers. It has buffers, so each thread needs a copy.
class TypedPrior {
public:
    /// From text such as "normal(2, 0.5)". Throws InputError.
    explicit TypedPrior(std::string_view text);

    const TypedDistribution& kind() const { return *kind_; }
    Interval support() const { return kind_->support(arguments); }
    /// Whether it takes every number. Its last two arguments are then its centre and its scale.
    bool isUnbounded() const { return std::isinf(support().low); }
    double centre() const { return arguments[arguments.size() - 2]; }

    /// For an unbounded one: the central interval of that probability reaches so many scales from the centre.
    double standardReach(double probability) const;

    /// With its derivative by x.
    std::pair<double, double> logDensity(double x) const;
    double draw(RandomStream& stream) const { return kind_->draw(arguments, stream); }

    /// From now on it is truncated at 0, as the prior of a scale. Throws InputError if next to nothing is left.
    void truncateAtZero();
    bool isTruncated() const { return isTruncated_; }
    double drawPositive(RandomStream& stream) const;
    /// The nearest scale to this one that lies within the middle 80% of the prior.
    double plausibleScale(double scale) const;

    std::string text() const;
    /// The name and the arguments of a pattern such as `kind().stan`.
    std::pair<std::string, std::string> spelled(const std::string& pattern) const;

    Numbers arguments;

private:
    const TypedDistribution* kind_;
    mutable ColumnPass pass_;
    bool isTruncated_ = false;
    double logShare_ = 0;
};

}  // namespace credence
