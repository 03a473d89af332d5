#include "app/commands.h"
#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "ui/system/formula_picture.h"
#include "ui/system/scene_store.h"

namespace credence {

void typesetCommand(const Arguments& arguments) {
    const std::string& path = arguments.words.front();
    Saved saved = isSceneFile(path) ? loadSaved(path) : Saved();
    auto* lesson = std::get_if<Lesson>(&saved);
    if (lesson == nullptr) {
        throw InputError(inQuotes(fileNameOf(path)) + " is not a lesson file.");
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < lesson->steps.size(); ++i) {
        const LessonStep& step = lesson->steps[i];
        if (step.formula.empty() || lesson->pictureOf(step) != nullptr) {
            continue;
        }
        try {
            checkedTerms(step.formula);
            lesson->pictures[typesetSource(step.formula)] = typeset(step.formula);
        } catch (const InputError& error) {
            throw InputError(fmt::format("Step {}: {}", i + 1, error.what()));
        }
        ++count;
    }
    writeAtomically(path, withPictures(readTextFile(path, maxSceneBytes).text, *lesson));
    fmt::print("Typeset {}.\n", counted(count, "formula"));
}

}  // namespace credence
