#include "core/course/lectures.h"

#include "core/course/step_copy.h"

namespace credence {

Lesson LecturePlan::assembled(const std::function<Lesson(const CourseEntry&)>& source) const {
    Lesson lecture{.title = title};
    for (const Part& part : parts) {
        const Lesson lesson = source(*findLesson(part.lesson));
        const auto placeOf = [&](const std::string& step) -> std::size_t {
            return std::ranges::find(lesson.steps, step, &LessonStep::title) - lesson.steps.begin();
        };
        if (lecture.steps.empty()) {
            lecture.steps.push_back({.scene = lesson.steps.front().scene,
                                     .isSlide = true,
                                     .title = title,
                                     .text = opening,
                                     .notes = notes});
        }
        copySteps(lesson, transformed(part.steps, placeOf), lecture, lecture.steps.size());
    }
    return lecture;
}

const std::vector<LecturePlan>& lecturePlans() {
    static const std::vector<LecturePlan> plans{
        // PLANS
    };
    return plans;
}

}  // namespace credence
