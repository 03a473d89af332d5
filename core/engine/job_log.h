#pragma once

#include "core/base/basics.h"

namespace credence {

/// Which answers still count. Jobs are numbered upwards, and one may answer several times, or never.
class JobLog {
public:
    void submitted(std::uint64_t job, bool preview = false) {
        newest_ = job;
        if (preview) {
            previews_.insert(job);
        }
    }
    /// Voids every job so far, as when another lab opens.
    void voidAll() { firstValid_ = newest_ + 1; }
    /// An older picture is still the best there is during a drag; an older verdict is void.
    bool accept(std::uint64_t job, bool isPicture) {
        if (job < firstValid_ || (job != newest_ && !isPicture)) {
            return false;
        }
        answered_ = job;
        previews_.erase(previews_.begin(), previews_.lower_bound(job));
        return true;
    }

    bool isNewest(std::uint64_t job) const { return job == newest_; }
    bool isCaughtUp() const { return answered_ == newest_; }
    bool showsPreview() const { return previews_.contains(answered_); }
    bool hasPreviews() const { return !previews_.empty(); }

private:
    std::uint64_t newest_ = 0;
    std::uint64_t answered_ = 0;
    std::uint64_t firstValid_ = 0;
    std::set<std::uint64_t> previews_;  // from the one last answered on
};

}  // namespace credence
