#include "app/commands.h"
#include "app/target.h"
#include "core/course/course.h"
#include "core/course/lesson_check.h"
#include "core/course/lesson_file.h"
#include "core/course/roster.h"
#include "ui/system/files.h"
#include "ui/system/formula_picture.h"
#include "ui/system/hand_ins.h"
#include "ui/system/lesson_assets.h"
#include "ui/system/scene_store.h"

namespace credence {
namespace {

Lesson lessonAt(const std::string& word) {
    checkTargetExists(word);
    if (const CourseEntry* entry = findLesson(word)) {
        return entry->load();
    }
    return loadLesson(word);
}

/// By step. Unlike opening it, this goes on past a step whose scene is refused.
using Faults = std::map<std::size_t, std::vector<std::string>>;

Lesson lenientLesson(std::string_view text, Faults& faults) {
    std::size_t step = 0;
    const auto noting = [&](const std::function<void()>& work) {
        try {
            work();
        } catch (const InputError& error) {
            faults[step].emplace_back(error.what());
        }
    };
    const auto checkScene = [&](const Scene& written) {
        Scene scene = newScene(defaultLab());
        noting([&] { scene = completed(written); });
        return scene;
    };
    const auto checkRest = [&](const LessonStep& read) {
        if (!faults.contains(step)) {
            noting([&] { checkStep(read); });
        }
        ++step;
    };
    return lessonFromText(text, {checkScene, checkRest, unpackedOutlines});
}

}  // namespace

void typesetCommand(const Arguments& arguments) {
    const std::string& path = arguments.words.front();
    if (!isSceneFile(path)) {
        throw InputError(inQuotes(fileNameOf(path)) + " is not a lesson file.");
    }
    Lesson lesson = lessonAt(path);
    const std::size_t before = lesson.pictures.size();
    if (const auto faults = completeAssets(lesson, path); !faults.empty()) {
        throw InputError(fmt::format("Step {}: {}", faults.front().step + 1, faults.front().why));
    }
    const std::string text = readTextFile(path, maxSceneBytes).text;
    refuseIf(!lesson.images.empty() && lessonFormatOf(text) == 1, "Images need format = 2, at the top of the file.");
    writeAtomically(path, withPictures(text, lesson));
    fmt::print("Typeset {}.\n", counted(lesson.pictures.size() - before, "formula"));
}

void checkCommand(const Arguments& arguments) {
    const std::string& word = arguments.words.front();
    const CourseEntry* entry = findLesson(word);
    if (entry == nullptr && !isSceneFile(word)) {
        lessonAt(word);
    }
    Faults faults;
    Lesson lesson = lenientLesson(entry != nullptr ? entry->text() : readTextFile(word, maxSceneBytes).text, faults);
    const Faults refused = faults;
    const std::vector<AssetFault> unset = completeAssets(lesson, entry != nullptr ? "" : word);
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        if (!refused.contains(i)) {
            faults[i] = faultsOfStep(lesson, lesson.steps[i]);
        }
    }
    for (const AssetFault& fault : unset) {
        faults[fault.step].push_back(fault.why);
    }
    std::size_t count = 0;
    for (const auto& [step, found] : faults) {
        for (const std::string& fault : found) {
            fmt::print("Step {}: {}\n", step + 1, fault);
        }
        count += found.size();
    }
    std::fflush(stdout);
    if (count > 0) {
        throw InputError(fmt::format("{} has {}.", inQuotes(fileNameOf(word)), counted(count, "fault")));
    }
    fmt::print("Nothing is broken in its {}.\n", counted(lesson.steps.size(), "step"));
}

void markCommand(const Arguments& arguments) {
    const std::string path = arguments.value("output").value_or("");
    refuseIf(extensionOf(path) != "csv", "mark needs a file to write: add -o marks.csv.");
    refuseIf(arguments.words.size() < 2, "mark needs the handed-in files, or their folder, after the lesson.");
    std::ranges::for_each(arguments.words, std::bind_front(refuseToOverwrite, path));
    const std::optional<std::string> rosterPath = arguments.value("roster");
    refuseToOverwrite(path, rosterPath.value_or(""));
    const std::string rosterText = rosterPath ? readTextFile(*rosterPath).text : "";
    const Marks marks =
        marked(lessonAt(arguments.words.front()), handInsAt({arguments.words.begin() + 1, arguments.words.end()}));
    for (const std::string& problem : marks.problems) {
        fmt::print(stderr, "credence: warning: {}\n", problem);
    }
    if (!marks.otherFiles.empty()) {
        fmt::print(stderr, "credence: warning: {}\n", marks.otherFilesInWords());
    }
    refuseIf(marks.students.empty(), "No handed-in file could be marked.");
    if (const std::string unscored = marks.unscoredInWords(); !unscored.empty()) {
        fmt::print(stderr,
                   "credence: warning: {} To give scores, use Lesson ▸ Mark a folder in the window or the studio.\n",
                   unscored);
    }
    if (rosterPath) {
        const FilledRoster roster = filledRoster(rosterText, fileNameOf(*rosterPath), marks);
        writeAtomically(path, roster.csv);
        for (const std::string& warning : roster.warnings) {
            fmt::print(stderr, "credence: warning: {}\n", warning);
        }
        fmt::print("{}\n", roster.summary);
    } else {
        writeAtomically(path, marks.toCsv());
    }
    fmt::print("Marked {}.\n", counted(marks.students.size(), "student"));
}

}  // namespace credence
