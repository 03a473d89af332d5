#pragma once

#include "core/course/lesson.h"
#include "core/scene/scene_file.h"

namespace credence {

/// What the labs and the front end know, and a file cannot. Each may throw InputError, or be empty to take the file as
/// written.
struct LessonChecks {
    SceneCheck scene;
    std::function<void(const LessonStep&)> step;
    std::function<void(const std::string&)> picture;
};

/// Whether a `.credence` file holds steps rather than one scene. Throws InputError with the line of a fault.
bool isLessonText(std::string_view text);

/// Throws InputError with the line of a fault.
Lesson lessonFromText(std::string_view text, const LessonChecks& checks);

/// Spells out every value, and keeps only the pictures that a step uses.
std::string lessonToText(const Lesson& lesson);

/// A lesson file with `lesson`'s pictures in place of its own, and otherwise as its author laid it out.
std::string withPictures(std::string_view text, const Lesson& lesson);

}  // namespace credence
