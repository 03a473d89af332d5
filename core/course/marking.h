#pragma once

#include "core/course/submissions.h"
#include "core/course/written_scores.h"

namespace credence {

struct MarkedAnswer {
    std::string given;  ///< In a few words, or as written; empty if there is none.
    /// Nothing for a written answer, until a teacher has scored it.
    std::optional<double> points;
};

struct MarkedStudent {
    double total() const;

    std::string name;
    std::vector<MarkedAnswer> answers;  ///< One for each question.
    std::string studentId;
    std::string time;                ///< Of the hand-in.
    std::vector<std::string> notes;  ///< What the teacher should look at, in sentences.
};

struct Marks {
    /// `student`, a column for each id, `total`, `student_id`, `handed_in_at` and `marking_notes`. A written question
    /// that has been scored also has ID_score.
    std::string toCsv() const;
    /// How many gave each answer, the commonest first, with the points that it earned.
    std::vector<std::pair<MarkedAnswer, std::size_t>> tally(std::size_t question) const;

    /// A sentence that names the files without answers; empty if there are none.
    std::string otherFilesInWords() const;

    /// The points of all the questions.
    double mostPoints() const;
    /// What identifies one student's answer to a written question.
    WrittenScores::Answer writtenAnswer(std::size_t student, std::size_t question) const;
    /// Gives each written answer its score, if it has one that its question allows.
    void takeScores(const WrittenScores& scores);
    /// A sentence on the written answers that have no score; empty if there are none.
    std::string unscoredInWords() const;

    std::string title;
    std::vector<Question> questions;
    std::vector<MarkedStudent> students;  ///< By name.
    std::vector<std::string> problems;    ///< Each names its file.
    std::vector<std::string> otherFiles;
};

/// From those of the files that hold scores. Throws InputError, naming the file, if one is damaged.
WrittenScores scoresAmong(const std::vector<HandIn>& files);

/// Computes each student's scenes again, and takes the scores among the files. Throws InputError only if the lesson
/// cannot be marked.
Marks marked(const Lesson& lesson, const std::vector<HandIn>& files);

/// The parameters that a student can set in a step, with "rows" if its points can be edited.
std::set<std::string> withinReach(const LessonStep& step, const Scene& scene, const Report& report);

}  // namespace credence
