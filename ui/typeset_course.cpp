// A step of the build. It writes the typeset maths of every built-in lesson into one JSON file, so that a lesson opens
// at once although its source holds only LaTeX.

#include <QCoreApplication>

#include "core/base/json.h"
#include "core/course/course.h"
#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "ui/maths/mathjax.h"
#include "ui/system/files.h"
#include "ui/system/formula_picture.h"

using namespace credence;

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    useMathJax();
    Json tables = Json::object();
    for (const CourseEntry& entry : course()) {
        Lesson lesson = entry.outline();
        for (const LessonStep& step : lesson.steps) {
            for (const std::string& formula : mathsOf(step)) {
                try {
                    if (lesson.pictureOf(formula) == nullptr) {
                        lesson.pictures[lesson.pictureKey(formula)] = typeset(formula, lesson.macros);
                    }
                } catch (const InputError& error) {
                    throw InputError(
                        fmt::format("In the lesson {}, in {}: {}", entry.name, inQuotes(formula), error.what()));
                }
            }
        }
        tables[entry.name] = picturesToText(lesson);
    }
    writeAtomically(QCoreApplication::arguments().at(1).toStdString(), tables.dump());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
