#pragma once

#include "core/course/marking.h"

namespace credence {

/// One part of the marks, as a table.
struct MarksView {
    std::vector<std::string> parts;  ///< The class, each question, and any problems.
    std::string heading;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    int wideColumn = -1;       ///< That takes the spare room, if one does.
    bool takesScores = false;  ///< Whether the last column has a field in each row, for that student's score.
};

/// A class's marks, as a teacher looks through them and scores the written answers.
class MarkBook {
public:
    MarkBook(Marks marks, WrittenScores scores);

    const Marks& marks() const { return marks_; }
    const WrittenScores& scores() const { return scores_; }
    MarksView view(std::size_t part) const;

    /// Called at each key. Empty text removes the score. Text that is not allowed restores the score that the answer
    /// had before the typing began, and the result then says why. So "15" out of 10 never leaves a score of 1.
    std::string setScore(std::size_t part, std::size_t student, const std::string& typed, const std::string& time);
    /// Call this before the first key after the teacher has pressed Enter or left a field.
    void beginEdit() { edit_.reset(); }
    /// Takes in the scores that were stored elsewhere meanwhile.
    void mergeScores(const WrittenScores& more);

private:
    /// The field that is being typed in.
    struct ScoreEdit {
        std::size_t part = 0;
        std::size_t student = 0;
        std::optional<double> earlierScore;
    };

    MarksView totalsView() const;
    MarksView tallyView(std::size_t question) const;
    MarksView writtenView(std::size_t question) const;

    Marks marks_;
    WrittenScores scores_;
    std::optional<ScoreEdit> edit_;
};

}  // namespace credence
