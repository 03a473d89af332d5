#pragma once

#include "core/course/hand_in.h"

namespace credence {

inline constexpr std::size_t maxHandInBytes = 1'000'000;

/// A file that may hold what a student handed in.
struct HandIn {
    /// A file under a folder. `name` is its path from there, and `size` its length in bytes.
    static HandIn inFolder(const std::string& name, std::size_t size, std::function<std::string()> read,
                           std::string time);

    std::string fileName;
    /// Throws InputError if it cannot be read, or is over the limit.
    std::function<std::string()> read;
    std::string time;  ///< When the file was last changed, in the form that a hand-in records.
    /// Whether it was only found in a folder, and its name does not suggest answers. If it holds none, that is no
    /// fault.
    bool isIncidental = false;
};

/// Whether a file of that path, from the folder of hand-ins, holds the teacher's scores. A platform puts a student's
/// files in a subfolder or under the student's name, so those never count.
bool isScoresFile(const std::string& name);

/// The paper that counts for one student.
struct Submission {
    std::string fileName;
    Work work;
    std::string time;
    std::vector<std::string> notes;  ///< What the teacher should look at, in sentences.
};

/// The latest paper of each student. Two students are one if they have the same name and the same ID, or both no ID.
struct Submissions {
    Submissions(const Lesson& lesson, const std::vector<HandIn>& files);

    std::vector<Submission> latest;       ///< By name.
    std::vector<std::string> problems;    ///< Each names its file.
    std::vector<std::string> otherFiles;  ///< The incidental ones that hold no answers.
};

}  // namespace credence
