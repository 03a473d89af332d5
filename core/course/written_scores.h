#pragma once

#include "core/base/json.h"

namespace credence {

inline constexpr auto scoresFileName = "written-scores.json";

/// The scores that a teacher has given to written answers. Each holds only for the very answer that was scored.
class WrittenScores {
public:
    struct Answer {
        std::string lesson;  ///< Its title.
        std::string student;
        std::string studentId;
        std::string question;
        std::string text;

        auto operator<=>(const Answer&) const = default;
    };

    /// Takes in a file's scores. Of two for one answer, the later counts. Throws InputError if the file is damaged.
    void merge(const std::string& file);
    std::string toText() const;

    bool knows(const Answer& answer) const { return scores_.contains(keyOf(answer)); }
    std::optional<double> of(const Answer& answer) const;
    /// `time` is in the form that a hand-in records. No points take a score back.
    void set(const Answer& answer, std::optional<double> points, const std::string& time);

private:
    struct Score {
        std::optional<double> points;
        std::string time;
    };

    static Answer keyOf(Answer answer);

    std::map<Answer, Score> scores_;
};

}  // namespace credence
