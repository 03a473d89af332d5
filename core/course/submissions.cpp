#include "core/course/submissions.h"

#include "core/course/homework.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

/// Whether the text is at least meant to be a hand-in, though it may be damaged or for another lesson.
bool resemblesHandIn(const std::string& text) {
    return trimmed(text).starts_with('{') && text.find("\"answers\"") != std::string::npos;
}

Submission submissionOf(const Lesson& lesson, const HandIn& file, const ReceivedWork& paper) {
    Submission submission{file.fileName, paper.work, paper.time.empty() ? file.time : paper.time};
    if (paper.time.empty()) {
        submission.notes.emplace_back("The hand-in records no time, so the file's own time is used.");
    }
    if (lesson.personal && !paper.work.firstName.empty()) {
        submission.notes.push_back("The name was corrected, and the numbers are those of " +
                                   inQuotes(paper.work.firstName) + ".");
    }
    for (const std::string& doubt : paper.doubts) {
        submission.notes.push_back("In the file, " + doubt);
    }
    return submission;
}

/// Of the papers under one name and ID.
Submission latestOf(const std::vector<Submission>& papers, std::vector<std::string>& problems) {
    const auto latest = std::ranges::max_element(papers, {}, &Submission::time);
    std::vector<std::string> earlier;
    for (const Submission& paper : papers) {
        if (&paper != &*latest) {
            earlier.push_back(inQuotes(paper.fileName));
            problems.push_back(fmt::format("{} is not marked: it repeats the name {} of {}, which is the latest.",
                                           earlier.back(), inQuotes(paper.work.student), inQuotes(latest->fileName)));
        }
    }
    Submission counted = *latest;
    if (earlier.empty()) {
        return counted;
    }
    counted.notes.push_back(fmt::format("The latest of {} hand-ins is marked: {}, and not {}.", papers.size(),
                                        inQuotes(counted.fileName), joined(earlier, ", ")));
    if (std::ranges::count(papers, counted.time, &Submission::time) > 1) {
        counted.notes.emplace_back("Their times are equal, so check which is the latest.");
    }
    if (counted.work.studentId.empty()) {
        counted.notes.emplace_back("They have no student ID, so check that they are from one student.");
    }
    return counted;
}

/// Adds the note to each submission whose non-empty `part` another one has too.
void noteShared(std::vector<Submission>& submissions, std::string Work::* part, const char* note) {
    std::map<std::string, int> counts;
    for (const Submission& each : submissions) {
        ++counts[comparable(nameKey(each.work.*part))];
    }
    for (Submission& each : submissions) {
        if (const std::string key = comparable(nameKey(each.work.*part)); !key.empty() && counts[key] > 1) {
            each.notes.emplace_back(note);
        }
    }
}

}  // namespace

HandIn HandIn::inFolder(const std::string& name, std::size_t size, std::function<std::string()> read,
                        std::string time) {
    const auto checkedRead = [isTooLarge = size > maxHandInBytes && !isScoresFile(name), read = std::move(read)] {
        refuseIf(isTooLarge, "it is over the limit of 1 MB.", ErrorCode::PastLimit);
        return read();
    };
    return {name, checkedRead, std::move(time),
            asciiLower(name).find(".json", name.rfind('/') + 1) == std::string::npos};
}

bool isScoresFile(const std::string& name) {
    // A browser saves a second copy as "written-scores (1).json".
    return name.starts_with("written-scores") && name.ends_with(".json") && name.find('/') == std::string::npos;
}

Submissions::Submissions(const Lesson& lesson, const std::vector<HandIn>& files) {
    std::map<std::pair<std::string, std::string>, std::vector<Submission>> byStudent;
    const auto leaveOut = [&](const HandIn& file, const InputError& why, bool isFault) {
        if (isFault) {
            problems.push_back(inQuotes(file.fileName) + " is not marked: " + why.what());
        } else {
            otherFiles.push_back(file.fileName);
        }
    };
    const auto take = [&](const HandIn& file, const std::string& text, bool isMeant) {
        try {
            const ReceivedWork paper = ReceivedWork::read(lesson, text);
            byStudent[{nameKey(paper.work.student), nameKey(paper.work.studentId)}].push_back(
                submissionOf(lesson, file, paper));
            for (const std::string& doubt : paper.doubts) {
                problems.push_back("In " + inQuotes(file.fileName) + ": " + doubt);
            }
        } catch (const InputError& error) {
            leaveOut(file, error, isMeant);
        }
    };
    for (const HandIn& file : files) {
        if (isScoresFile(file.fileName)) {
            continue;
        }
        try {
            const std::string whole = file.read();
            for (const std::string& text : handInFilesIn(whole)) {
                take(file, text, !file.isIncidental || text != whole || resemblesHandIn(text));
            }
        } catch (const InputError& error) {
            leaveOut(file, error, !file.isIncidental);
        }
    }
    for (const auto& [student, papers] : byStudent) {
        latest.push_back(latestOf(papers, problems));
    }
    noteShared(latest, &Work::student,
               "Another row has this name, with other capitals, a different student ID or none. Check whether they are "
               "one student.");
    noteShared(latest, &Work::studentId, "Another row has this student ID, with a different name.");
}

}  // namespace credence
