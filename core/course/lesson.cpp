#include "core/course/lesson.h"

#include "core/course/markup.h"

namespace credence {

const std::string* Lesson::pictureOf(const LessonStep& step) const {
    const auto found = pictures.find(typesetSource(step.formula));
    return found == pictures.end() ? nullptr : &found->second;
}

}  // namespace credence
