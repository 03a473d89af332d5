#pragma once

#include "core/course/lesson.h"

namespace credence {

inline constexpr std::size_t maxHandInBytes = 1'000'000;

/// A file that a student handed in.
struct HandIn {
    std::string fileName;
    /// Throws InputError if it cannot be read, or is over the limit.
    std::function<std::string()> read;
};

struct MarkedAnswer {
    std::string given;  ///< In a few words, or as written; empty if there is none.
    /// Nothing for a written answer, until a teacher has scored it.
    std::optional<double> points;
};

struct MarkedStudent {
    double total() const;

    std::string name;
    std::vector<MarkedAnswer> answers;  ///< One for each question.
};

struct Marks {
    /// `student`, a column for each id, and `total`. A written question that has been scored also has ID_score.
    std::string toCsv() const;
    /// How many gave each answer, the commonest first, with the points that it earned.
    std::vector<std::pair<MarkedAnswer, std::size_t>> tally(std::size_t question) const;

    std::vector<Ask> questions;
    std::vector<MarkedStudent> students;  ///< By name.
    std::vector<std::string> problems;    ///< Each names its file.
};

/// Computes each student's scenes again. Throws InputError only if the lesson cannot be marked.
Marks marked(const Lesson& lesson, const std::vector<HandIn>& files);

/// The parameters that a student can set in a step, with "rows" if its points can be edited.
std::set<std::string> withinReach(const LessonStep& step, const Scene& scene, const Report& report);

}  // namespace credence
