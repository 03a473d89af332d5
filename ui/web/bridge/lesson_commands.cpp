// A worker's tasks on a whole lesson.

#include "core/course/course.h"
#include "core/course/homework.h"
#include "core/course/lesson_check.h"
#include "core/course/roster.h"
#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/page_views.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

/// A file has its `fullSize` on the disk, and a `fault` if the script could not decode it.
std::vector<HandIn> handInsOf(const Json& message, std::string_view bytes) {
    std::vector<HandIn> files;
    for (const std::string_view text : partsOf(message, bytes)) {
        const Json& file = message.at("files").at(files.size());
        const auto read = [text, &file] {
            refuseIf(file.contains("fault"), textAt(file, "fault"));
            return std::string(text);
        };
        files.push_back(HandIn::inFolder(textAt(file, "name"), file.at("fullSize"), read, textAt(file, "time")));
    }
    return files;
}

Json whichToRead(const Json& files) {
    return transformed(files, [](const Json& file) {
        return file.at("fullSize") <= maxHandInBytes || isScoresFile(textAt(file, "name"));
    });
}

/// The message brings the scores that the browser has kept, which another tab may have added to.
Reply markingStep(MarkBook& book, const Json& message, std::string_view bytes) {
    if (const std::string text = textAt(message, "kept"); !text.empty()) {
        WrittenScores kept;
        kept.merge(text);
        book.mergeScores(kept);
    }
    const std::string step = textAt(message, "step");
    if (step == "score") {
        if (message.at("beginsEdit").get<bool>()) {
            book.beginEdit();
        }
        const std::string fault =
            book.setScore(message.at("part"), message.at("student"), textAt(message, "text"), textAt(message, "time"));
        return {{{"notices", fault}}, book.scores().toText()};
    }
    if (step == "scores") {
        return {{{"name", scoresFileName}}, book.scores().toText()};
    }
    if (step == "csv") {
        return {{{"name", "marks.csv"}, {"notices", book.marks().unscoredInWords()}}, book.marks().toCsv()};
    }
    if (step == "roster") {
        const FilledRoster roster = filledRoster(bytes, textAt(message, "name"), book.marks());
        const std::string summary = roster.summary + " " + book.marks().unscoredInWords();
        return {{{"name", "gradebook.csv"}, {"notices", joined(concatenated({summary}, roster.warnings), "\n")}},
                roster.csv};
    }
    return {asJson(book.view(message.at("part")))};
}

}  // namespace

// Each task has a worker of its own, which keeps the lesson and the marks from one message to the next.
std::optional<Reply> lessonCommand(const std::string& name, const Json& message, std::string_view bytes) {
    static Lesson lesson;
    static std::optional<MarkBook> book;
    if (name == "takeLesson") {
        lesson = checkedLesson(bytes);
        return Reply();
    }
    if (name == "checkLesson") {
        const auto faultOf = [](const Json& fault) { return AssetFault{fault.at("step"), fault.at("why")}; };
        return Reply{checkOf(lesson, transformed(message.at("unsetMaths"), faultOf))};
    }
    if (name == "computeStep") {
        return Reply{.bytes = toWire(ComputedStep::of(lesson, message.at("index")))};
    }
    if (name == "filesToMark") {
        checkMarkable(lesson);
        return Reply{whichToRead(message.at("files"))};
    }
    if (name == "markFiles") {
        const std::vector<HandIn> files = handInsOf(message, bytes);
        book.emplace(marked(lesson, files), scoresAmong(files));
        return Reply();
    }
    return name == "marking" && book ? std::optional(markingStep(*book, message, bytes)) : std::nullopt;
}

}  // namespace credence
