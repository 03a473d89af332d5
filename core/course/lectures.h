#pragma once

#include "core/course/course.h"

namespace credence {

/// A lecture of about 90 minutes, which is assembled from steps of the course, so that it never differs from them.
struct LecturePlan {
    struct Part {
        std::string lesson;
        std::vector<std::string> steps;  ///< By their titles.
    };

    std::string name;
    std::string title;
    std::string opening;  ///< The text of its first slide.
    std::string notes;    ///< For the speaker, on that slide.
    std::vector<Part> parts;

    /// `source` gives a lesson of the course, as an outline or in full.
    Lesson assembled(const std::function<Lesson(const CourseEntry&)>& source) const;
};

const std::vector<LecturePlan>& lecturePlans();

}  // namespace credence
