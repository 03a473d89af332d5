#pragma once

#include "core/course/lesson.h"

namespace credence {

/// A built-in lesson.
struct CourseEntry {
    std::string name;
    std::string section;

    /// Its scenes as written: enough to list and to search.
    Lesson outline() const;
    Lesson load() const;
};

/// In teaching order.
const std::vector<CourseEntry>& course();

/// Null if there is none.
const CourseEntry* findLesson(std::string_view name);

/// Throws InputError unless the controls, layers and readings that the step names exist in its scene's lab.
void checkStep(const LessonStep& step);

/// A lesson file's text, with every step complete and checked. Throws InputError with the line of a fault.
Lesson checkedLesson(std::string_view text, const std::function<void(const std::string&)>& checkPicture = {});

}  // namespace credence
