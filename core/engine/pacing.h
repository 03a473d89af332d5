#pragma once

#include "core/base/cancellation.h"

namespace credence {

/// When training may take its next step. None of this is part of a scene.
class Pacing {
public:
    /// In steps a second, or infinity.
    void set(double pace, bool paused) {
        pace_ = pace;
        paused_ = paused;
        granted_ = 0;
    }
    /// One more step, whatever the pace.
    void grantStep() { ++granted_; }
    /// For a new job.
    void restart(Moment now) { last_ = now; }
    void revokeSteps() { granted_ = 0; }

    Moment due() const {
        const std::chrono::duration<double> interval(1 / pace_);
        if (granted_ > 0) {
            return last_;
        }
        return paused_ ? Moment::max() : last_ + std::chrono::duration_cast<Clock::duration>(interval);
    }
    /// Takes the turn if it is due. Up to `slack` of time lost to drawing is made up, but a pause is not.
    bool takeTurn(Moment now, Clock::duration slack) {
        if (now < due()) {
            return false;
        }
        last_ = granted_ > 0 ? now : std::max(due(), now - slack);
        granted_ = std::max(0, granted_ - 1);
        return true;
    }

private:
    double pace_ = HUGE_VAL;
    bool paused_ = false;
    int granted_ = 0;
    Moment last_;
};

}  // namespace credence
