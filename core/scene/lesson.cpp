#include "core/scene/lesson.h"

#include "core/scene/markup.h"

namespace credence {

const std::string* Lesson::pictureOf(const LessonStep& step) const {
    const auto found = pictures.find(typesetSource(step.formula));
    return found == pictures.end() ? nullptr : &found->second;
}

}  // namespace credence
