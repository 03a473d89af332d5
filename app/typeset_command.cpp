#include <fmt/format.h>

#include "commands.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/lesson_file.h"
#include "core/scene/markup.h"
#include "ui/document/scene_store.h"
#include "ui/lesson/typesetter.h"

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
            lesson->pictures[typesetSource(step.formula)] = typeset(step.formula);
        } catch (const InputError& error) {
            throw InputError(fmt::format("Step {}: {}", i + 1, error.what()));
        }
        ++count;
    }
    writeAtomically(path, withPictures(readTextFile(path).text, *lesson));
    fmt::print("Typeset {}.\n", counted(count, "formula"));
}

}  // namespace credence
