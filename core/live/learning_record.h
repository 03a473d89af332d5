#pragma once

#include "core/live/live_lesson.h"

namespace credence {

/// What a learning platform is told, in SCORM 1.2's terms.
struct PlatformReport {
    std::string location;
    std::string status;
    std::optional<double> score;  ///< In per cent. Nothing if no question has points that can be judged.
    std::string suspendData;
};

/// One student's way through a lesson, which a learning platform keeps between their visits.
class LearningRecord {
public:
    /// From an earlier report's `suspendData`. Whatever cannot be read is left as new. The lesson must be open.
    void resume(const std::string& suspendData, LiveLesson& lesson);
    /// Takes note of where the student is and what they have answered rightly.
    PlatformReport follow(const LiveLesson& lesson);

private:
    std::string suspendDataOf(const LiveLesson& lesson) const;

    std::set<int> seen_;
    std::set<std::uint32_t> earned_;  // the fingerprints of the questions' ids
};

}  // namespace credence
