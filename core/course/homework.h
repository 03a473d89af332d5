#pragma once

#include "core/course/lesson.h"

namespace credence {

/// The sheet for students: without answers, replies, explanations and notes, or whatever would follow an answer.
/// Throws InputError if it asks nothing, or could not be marked.
Lesson asHomework(Lesson lesson);

/// Names each question whose hidden fit another step shows.
std::vector<std::string> givenAway(const Lesson& lesson);

/// Throws InputError unless it has questions, each with an id of its own and an answer.
void checkMarkable(const Lesson& lesson);

/// What is wrong with the step's question, before anything is computed.
std::vector<std::string> faultsOfQuestion(const Lesson& lesson, const LessonStep& step);

/// Without extra spaces, or capitals from A to Z. Two names that give the same are one student's.
std::string nameKey(std::string_view student);

/// The step's scene as that student meets it.
Scene sceneFor(const Lesson& lesson, const LessonStep& step, const std::string& student);

/// The scene after its trigger, if it has one set.
Scene withLearningDone(Scene scene);

/// The step's finished report in that scene, with its readings.
Report finalReportOf(const LessonStep& step, const Scene& scene);

/// A task's answer: {"parameters": those that differ, "rows": the points, if the parameters do not account for them}.
Json editsBetween(const Scene& before, const Scene& after);

/// Makes those edits that are `allowed`, of which "rows" is one. Throws InputError if they have another form, or the
/// validator refuses them.
Scene withEdits(const Scene& before, const Json& edits, const std::function<bool(const std::string&)>& allowed);

}  // namespace credence
