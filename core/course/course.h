#pragma once

#include "core/course/lesson.h"
#include "core/report/report.h"

namespace credence {

struct LecturePlan;

/// A built-in lesson, or a ready lecture.
struct CourseEntry {
    std::string name;
    std::string section;
    std::vector<std::string> needs;     ///< The earlier lessons that its opening slide names.
    const LecturePlan* plan = nullptr;  ///< Of a lecture.

    /// Its words, its own terms and its scenes as written: enough to list and to search.
    const Lesson& outline() const;
    /// After its own terms come those of earlier lessons that it mentions.
    Lesson load() const;
    /// Its own terms, and then every earlier lesson's.
    std::vector<GlossaryTerm> termsSoFar() const;
    /// Its file, with its typeset maths.
    std::string text() const;
    /// Of a lesson, from 1.
    int number() const;
    /// Among the built-in files.
    std::string fileName() const { return "lessons/" + name + ".credence"; }
};

inline constexpr auto courseTitle = "Bayesian machine learning";

/// Says where the [[typeset]] tables of each built-in lesson come from, by its name. A web page's files hold their own.
void setCourseMaths(std::function<std::string(const std::string&)> tablesOf);

/// In teaching order.
const std::vector<CourseEntry>& course();

/// Those that are assembled from its steps.
const std::vector<CourseEntry>& lectures();
/// The course, and then the lectures.
const std::vector<CourseEntry>& lessonsAndLectures();

/// A lesson or a lecture; null if there is none.
const CourseEntry* findLesson(std::string_view name);

/// Throws InputError unless the controls and layers that the step names exist in its scene's lab.
void checkStep(const LessonStep& step);

/// What is wrong with the first live figure or term that is; empty if none is. Such text is kept, and shows as typed.
std::string faultInWords(const LessonStep& step);
/// The same for each step that has one, with its number.
std::vector<std::string> faultsInWords(const Lesson& lesson);

/// One of the step's texts with its live figures filled in. One that has no value yet reads as dots.
std::string filledIn(const std::string& text, const Scene& scene, const Readings& readings);

/// A lesson file's text, with every step complete and checked. Throws InputError with the line of a fault.
Lesson checkedLesson(std::string_view text, const std::function<void(const std::string&)>& checkPicture = {});

}  // namespace credence
