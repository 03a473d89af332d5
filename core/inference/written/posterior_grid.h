#pragma once

#include "core/inference/written/written_modes.h"

namespace credence {

/// A posterior of a few parameters, integrated on a grid about each of its modes.
class PosteriorGrid {
public:
    static constexpr Index mostParameters = 3;

    explicit PosteriorGrid(std::shared_ptr<const WrittenModes> modes);

    bool done() const { return next_ == logMasses_.size(); }
    /// If it is cancelled, it can be called again.
    void advance();

    // Once it is done:
    double logEvidence() const;
    /// A column for each point, which is all zeros if the point has no mass.
    const Matrix& samples() const { return samples_; }
    /// They add up to 1.
    Vector weights() const {
        return (logMasses_.array() - logEvidence()).exp() * logMasses_.array().isFinite().cast<double>();
    }
    /// So many points of equal weight.
    Matrix resampled(Index count) const;

private:
    void evaluate(Index point, WrittenPass& pass);

    std::shared_ptr<const WrittenModes> modes_;
    Index side_;
    Index perMode_;
    Matrix turn_;
    Numbers spacings_;  // for each mode
    Vector logMasses_;
    Matrix samples_;
    Index next_ = 0;
};

}  // namespace credence
