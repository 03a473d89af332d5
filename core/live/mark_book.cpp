#include "core/live/mark_book.h"

#include "core/course/markup.h"
#include "core/course/spans.h"

namespace credence {
namespace {

std::string pointsText(std::optional<double> points) {
    return points ? fmt::format("{}", *points) : "–";
}

/// Each student may have had other values in it.
std::string promptInWords(const Question& ask) {
    return plainWords(withReadings(ask.prompt, [](const Reading& /*value*/) { return "…"; }));
}

}  // namespace

MarkBook::MarkBook(Marks marks, WrittenScores scores) : marks_(std::move(marks)), scores_(std::move(scores)) {
    marks_.takeScores(scores_);
}

void MarkBook::mergeScores(const WrittenScores& more) {
    scores_.merge(more.toText());
    marks_.takeScores(scores_);
}

std::string MarkBook::setScore(std::size_t part, std::size_t student, const std::string& typed,
                               const std::string& time) {
    if (!edit_ || edit_->part != part || edit_->student != student) {
        edit_ = ScoreEdit{part, student, marks_.students.at(student).answers.at(part - 1).points};
    }
    const std::optional<double> earlier = edit_->earlierScore;
    const double most = marks_.questions.at(part - 1).points;
    const std::optional<double> points = parseTypedNumber(typed);
    const bool isAllowed = trimmed(typed).empty() || Interval{0, most}.contains(points.value_or(-1));
    scores_.set(marks_.writtenAnswer(student, part - 1), isAllowed ? points : earlier, time);
    marks_.takeScores(scores_);
    if (isAllowed) {
        return "";
    }
    return fmt::format("A score is from 0 to {}, so {} does not count. This answer {}.", most, inQuotes(typed),
                       earlier ? "keeps its score of " + pointsText(earlier) : "has no score");
}

MarksView MarkBook::view(std::size_t part) const {
    MarksView shown;
    if (part == 0) {
        shown = totalsView();
    } else if (part > marks_.questions.size()) {
        shown = {.heading = "The other files are marked as usual.",
                 .columns = {"Problem"},
                 .rows = transformed(marks_.problems, [](const std::string& problem) { return std::vector{problem}; }),
                 .wideColumn = 0};
    } else {
        shown = marks_.questions[part - 1].kind == Question::Kind::Text ? writtenView(part - 1) : tallyView(part - 1);
    }
    shown.parts = concatenated({"The class"}, transformed(marks_.questions, [](const Question& ask) {
                                   return ask.id + (ask.kind == Question::Kind::Text ? " (written)" : "");
                               }));
    if (!marks_.problems.empty()) {
        shown.parts.push_back(fmt::format("Problems ({})", marks_.problems.size()));
    }
    return shown;
}

MarksView MarkBook::totalsView() const {
    MarksView shown{.columns = concatenated({"Student", "Total"}, transformed(marks_.questions, &Question::id),
                                            {"Student ID", "Notes"})};
    double sum = 0;
    for (const MarkedStudent& student : marks_.students) {
        shown.rows.push_back(concatenated(
            {student.name, pointsText(student.total())},
            transformed(student.answers, [](const MarkedAnswer& answer) { return pointsText(answer.points); }),
            {student.studentId, joined(student.notes, "\n")}));
        sum += student.total();
    }
    const std::size_t count = marks_.students.size();
    const std::vector<std::string> sentences{
        count == 0 ? "The folder has no handed-in file for this lesson."
                   : fmt::format("{}, with {} of {} points on average.", counted(count, "student"),
                                 formatNumber(sum / static_cast<double>(count)), marks_.mostPoints()),
        marks_.unscoredInWords(), marks_.problems.empty() ? "" : "Some files have problems: see the list.",
        marks_.otherFilesInWords()};
    shown.heading = joined(filtered(sentences, [](const std::string& each) { return !each.empty(); }), " ");
    return shown;
}

MarksView MarkBook::tallyView(std::size_t question) const {
    const Question& ask = marks_.questions[question];
    const auto right = std::ranges::count_if(
        marks_.students, [&](const MarkedStudent& student) { return student.answers[question].points > 0; });
    const auto rowOf = [&](const auto& entry) {
        const MarkedAnswer& given = entry.first;
        const auto those = filtered(marks_.students, [&](const MarkedStudent& student) {
            return student.answers[question].given == given.given && student.answers[question].points == given.points;
        });
        return std::vector{std::to_string(entry.second), pointsText(given.points),
                           given.given.empty() ? "None" : given.given, joined(namesOf(those), ", ")};
    };
    return {.heading = fmt::format("{}\n{} of {} had it right.{}", promptInWords(ask), right, marks_.students.size(),
                                   ask.answer.empty() ? "" : " The answer is " + ask.answer + "."),
            .columns = {"Students", "Points", "Answer", "Who"},
            .rows = transformed(marks_.tally(question), rowOf),
            .wideColumn = 3};
}

MarksView MarkBook::writtenView(std::size_t question) const {
    const Question& ask = marks_.questions[question];
    const auto rowOf = [&](const MarkedStudent& student) {
        const MarkedAnswer& answer = student.answers[question];
        return std::vector{student.name, answer.given, answer.points ? pointsText(answer.points) : ""};
    };
    return {.heading = promptInWords(ask),
            .columns = {"Student", "Answer", fmt::format("Score, of {}", ask.points)},
            .rows = transformed(marks_.students, rowOf),
            .wideColumn = 1,
            .takesScores = true};
}

}  // namespace credence
