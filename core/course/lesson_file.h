#pragma once

#include "core/course/lesson.h"
#include "core/scene/scene_file.h"

namespace credence {

inline constexpr std::size_t maxTextBytes = 100'000;
inline constexpr std::size_t maxTypeset = 5000;
inline constexpr std::size_t maxTerms = 500;

/// What the labs and the front end know, and a file cannot. Each may throw InputError, or be empty to take the file as
/// written.
struct LessonChecks {
    SceneCheck scene;
    std::function<void(const LessonStep&)> step;
    std::function<void(const std::string&)> picture;
};

/// Whether a `.credence` file holds steps rather than one scene. Throws InputError with the line of a fault.
bool isLessonText(std::string_view text);

int lessonFormatOf(std::string_view text);

/// Throws InputError with the line of a fault.
Lesson lessonFromText(std::string_view text, const LessonChecks& checks);

/// Spells out every value of its scenes, and keeps only the pictures that a step uses.
std::string lessonToText(const Lesson& lesson);
/// The same, with every panel's choice stated, so that a later version shows the same pictures.
std::string savedText(Lesson lesson);

/// The tables at a file's end, which hold its typeset maths and its images.
std::string picturesToText(const Lesson& lesson);

/// A lesson file with `lesson`'s pictures in place of its own, and otherwise as its author laid it out.
std::string withPictures(std::string_view text, const Lesson& lesson);

}  // namespace credence
