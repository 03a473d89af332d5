#pragma once

#include "core/course/lesson.h"

namespace credence {

/// Stores the image under a name like the wanted one that no other image has, and gives that name.
std::string addImage(Lesson& lesson, std::string wanted, const std::string& image);

/// A question's id that the lesson does not use yet: the wanted one, or else one such as q3.
std::string unusedQuestionId(const Lesson& lesson, const std::string& wanted = {});

/// Inserts those steps of `source` at that place, with their maths, images, macros and glossary terms. A macro, an
/// image or a question's id is renamed if the lesson has another of that name.
void copySteps(const Lesson& source, const std::vector<std::size_t>& steps, Lesson& lesson, std::size_t place);

}  // namespace credence
