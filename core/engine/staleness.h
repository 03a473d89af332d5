#pragma once

#include "core/base/cancellation.h"

namespace credence {

/// Whether a picture has been behind its scene for long enough to mislead.
class Staleness {
public:
    /// A scene waits for its picture.
    void fallBehind(Moment now) { since_ = since_.value_or(now); }
    /// A picture came. Unless it is of the newest scene, the wait begins again.
    void refresh(bool newest, Moment now) {
        stale_ = false;
        since_ = newest ? std::nullopt : std::optional(now);
    }
    /// True at the moment that it turns stale.
    bool update(Moment now) {
        const bool turns = isWaiting() && now - *since_ >= patience;
        stale_ = stale_ || turns;
        return turns;
    }

    bool isWaiting() const { return since_ && !stale_; }
    bool isStale() const { return stale_; }

private:
    static constexpr std::chrono::milliseconds patience{350};

    std::optional<Moment> since_;
    bool stale_ = false;
};

}  // namespace credence
