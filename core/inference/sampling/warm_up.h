#pragma once

#include "core/inference/sampling/sampler.h"

namespace credence {

/// Tunes a sampler during its first transitions: the step size by dual averaging (Hoffman and Gelman, 2014), and the
/// scales from the spread of the draws in two windows.
class WarmUp {
public:
    WarmUp(int length, double targetAcceptance, const SamplerSettings& settings);

    /// Call it after each of the first `length` transitions.
    void learn(const Transition& transition, SamplerSettings& settings);

private:
    void restartAveraging(double stepSize);

    int length_;
    double targetAcceptance_;
    int done_ = 0;

    double anchor_ = 0;
    double meanShortfall_ = 0;
    double meanLogStep_ = 0;
    int averaged_ = 0;

    Vector mean_;
    Vector squares_;
    int windowDraws_ = 0;
};

}  // namespace credence
