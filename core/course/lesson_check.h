#pragma once

#include "core/course/lesson_maths.h"

namespace credence {

/// What is wrong with a step's words, terms, pictures and question. It computes nothing.
std::vector<std::string> faultsAsWritten(const Lesson& lesson, const LessonStep& step);

/// What shows only once its scene is fitted: figures without a value, layers that are not there, and a task that is
/// done already or that no setting of its controls can do.
std::vector<std::string> faultsWhenRun(const LessonStep& step);

/// The first kind, or if there are none, the second.
std::vector<std::string> faultsOfStep(const Lesson& lesson, const LessonStep& step);

/// A line for each fault of the lesson, with its step's number, or else one line that says that there are none.
std::vector<std::string> checkOf(const Lesson& lesson, const std::vector<AssetFault>& unsetMaths);

/// A scene in which the step's task is done, if a search through its controls finds one. `report` is of `scene`.
std::optional<Scene> solutionOfTask(const LessonStep& step, const Scene& scene, const Report& report);

}  // namespace credence
