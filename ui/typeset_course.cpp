// A step of the build. It writes the typeset maths of every built-in lesson into one JSON file, so that a lesson opens
// at once although its source holds only LaTeX.

#include <QCoreApplication>

#include "core/base/json.h"
#include "core/course/course.h"
#include "core/course/lesson_file.h"
#include "core/course/lesson_maths.h"
#include "ui/maths/mathjax.h"
#include "ui/system/files.h"

using namespace credence;

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    useMathJax();
    Json tables = Json::object();
    for (const CourseEntry& entry : course()) {
        Lesson lesson = entry.outline();
        if (const std::vector<AssetFault> faults = completeMaths(lesson); !faults.empty()) {
            throw InputError(fmt::format("In step {} of the lesson {}: {}", faults.front().step + 1, entry.name,
                                         faults.front().why));
        }
        tables[entry.name] = picturesToText(lesson);
    }
    writeAtomically(QCoreApplication::arguments().at(1).toStdString(), tables.dump());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
