#include "core/course/marking.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/course/homework.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/spans.h"
#include "core/course/typed_answer.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

/// A scene as it was asked about.
struct Asked {
    Asked(const Lesson& lesson, const LessonStep& step, const std::string& student) {
        if (step.ask.kind != Question::Kind::Choice && step.ask.kind != Question::Kind::Text) {
            scene = withLearningDone(sceneFor(lesson, step, student));
            report = finalReportOf(step, scene);
        }
    }

    Scene scene;
    Report report;
};

/// With the reading of its condition alone. A scene that a student has made heavy is given up.
Report taskReport(const Question& ask, const Scene& scene) {
    Pipeline pipeline(scene);
    for (const Moment end = Clock::now() + std::chrono::minutes(1); pipeline.stage() == Run::Stage::Fitting;
         pipeline.step()) {
        throwIfCancelled();
        refuseIf(Clock::now() > end, "Its scene takes over a minute to compute.");
    }
    return {.readings = readingsOf({ask.answer}, pipeline)};
}

MarkedAnswer markedAnswer(const LessonStep& step, const Asked& asked, const Json& given) {
    const Question& ask = step.ask;
    if (ask.kind == Question::Kind::Text) {
        refuseIf(!given.is_string(), "The answer must be text.");
        return {given};
    }
    const std::set<std::string> reach =
        ask.kind == Question::Kind::Task ? withinReach(step, asked.scene, asked.report) : std::set<std::string>{};
    const auto allowed = [&](const std::string& name) { return reach.contains(name); };
    const Judgement judgement = judged(
        ask, given,
        ask.kind == Question::Kind::Task ? taskReport(ask, withEdits(asked.scene, given, allowed)) : asked.report);
    const std::string number = given.is_number() ? fmt::format("{:.6g}", given.get<double>()) : "";
    std::string words = given.is_string() ? given.get<std::string>() : number;
    if (ask.kind == Question::Kind::Choice) {
        words += ". " + plainWords(ask.choiceNumbered(TypedAnswer::read(words)->number)->text);
    } else if (ask.kind != Question::Kind::Number) {
        const std::string shortfall = judgement.reply.empty() ? "Not met" : judgement.reply;
        words = judgement.right ? "Done" : shortfall;
    }
    return {words, judgement.right ? ask.points : 0};
}

/// A student's own numbers can meet a task from the start. It is then done, though there are no edits to hand in.
MarkedAnswer untouchedTask(const Question& ask, const Scene& start) {
    const Readings readings = taskReport(ask, withLearningDone(start)).readings;
    const bool met = readings.contains(ask.answer) && readings.at(ask.answer) != 0;
    return met ? MarkedAnswer{"Met from the start", ask.points} : MarkedAnswer{"", 0.0};
}

/// As a spreadsheet reads it, to the second.
std::string timeCell(const std::string& time) {
    return replaced(time.substr(0, std::string_view("0000-00-00T00:00:00").size()), "T", " ");
}

}  // namespace

std::set<std::string> withinReach(const LessonStep& step, const Scene& scene, const Report& report) {
    const Lab& lab = findLab(scene.lab);
    const ParamSpecs specs = lab.parameters(scene);
    std::set<std::string> names(step.controls.begin(), step.controls.end());
    const bool learns = std::ranges::any_of(
        specs, [&](const ParamSpec& spec) { return spec.kind == ParamKind::Trigger && names.contains(spec.name); });
    for (const ParamSpec& spec : specs) {
        if (learns && spec.learnable) {
            names.insert(spec.name);
        }
    }
    for (const Panel& panel : report.panels) {
        for (const Handle& handle : panel.handles) {
            names.insert({handle.across.parameter, handle.up.parameter});
            if (handle.across.parameter.empty() && handle.up.parameter.empty() && lab.interacting.drag != nullptr) {
                for (const auto& entry :
                     lab.interacting.drag(scene, {handle.name, handle.context, {handle.x, handle.y}})) {
                    names.insert(entry.first);
                }
            }
        }
        if (panel.data.kind != DataBinding::Kind::None && !step.ask.keepsData) {
            names.insert({"rows", param::seen.name});
        }
    }
    names.erase("");
    return names;
}

Marks marked(const Lesson& lesson, const std::vector<HandIn>& files) {
    checkMarkable(lesson);
    const std::vector<const LessonStep*> steps =
        transformed(lesson.questions(), [&](std::size_t place) { return &lesson.steps[place]; });
    const WrittenScores scores = scoresAmong(files);
    Marks marks{.title = lesson.title, .questions = transformed(steps, &LessonStep::ask)};
    const Submissions submissions(lesson, files);
    const std::vector<Submission>& papers = submissions.latest;
    marks.problems = submissions.problems;
    marks.otherFiles = submissions.otherFiles;
    const auto common = transformed(steps, [&](const LessonStep* step) {
        return lesson.personal || papers.empty() ? std::nullopt : std::optional(Asked(lesson, *step, ""));
    });
    const auto markOf = [&](const Work& work, std::size_t question) -> MarkedAnswer {
        const LessonStep& step = *steps[question];
        if (const Json given = work.answers.value(step.ask.id, Json()); !given.is_null()) {
            return markedAnswer(step, common[question] ? *common[question] : Asked(lesson, step, work.seedName()),
                                given);
        }
        if (step.ask.kind == Question::Kind::Task && lesson.personal) {
            return untouchedTask(step.ask, sceneFor(lesson, step, work.seedName()));
        }
        return {.points = step.ask.kind == Question::Kind::Text ? std::nullopt : std::optional(0.0)};
    };

    marks.students.resize(papers.size());
    std::vector<std::vector<std::string>> problems(papers.size());
    parallelFor(std::ssize(papers), [&](std::ptrdiff_t who) {
        const Submission& paper = papers[who];
        MarkedStudent& student = marks.students[who];
        student = {paper.work.student, {}, paper.work.studentId, paper.time, paper.notes};
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const Question& ask = steps[i]->ask;
            try {
                student.answers.push_back(markOf(paper.work, i));
            } catch (const Error& error) {
                student.answers.push_back(
                    {.points = ask.kind == Question::Kind::Text ? std::nullopt : std::optional(0.0)});
                student.notes.push_back(fmt::format("{} gets no points. {}", inQuotes(ask.id), error.what()));
                problems[who].push_back(fmt::format("In {}: {}", inQuotes(paper.fileName), student.notes.back()));
            }
        }
    });
    for (const std::vector<std::string>& more : problems) {
        append(marks.problems, more);
    }
    marks.takeScores(scores);
    return marks;
}

WrittenScores scoresAmong(const std::vector<HandIn>& files) {
    WrittenScores scores;
    for (const HandIn& file : filtered(files, [](const HandIn& each) { return isScoresFile(each.fileName); })) {
        try {
            scores.merge(file.read());
        } catch (const InputError& error) {
            throw InputError(fmt::format("The scores in {} cannot be read: {} Correct the file, or move it away.",
                                         inQuotes(file.fileName), error.what()),
                             error.code);
        }
    }
    return scores;
}

double Marks::mostPoints() const {
    const Numbers points = transformed(questions, &Question::points);
    return roundToDigits(std::accumulate(points.begin(), points.end(), 0.0), 12);
}

WrittenScores::Answer Marks::writtenAnswer(std::size_t student, std::size_t question) const {
    const MarkedStudent& who = students.at(student);
    return {title, who.name, who.studentId, questions.at(question).id, who.answers[question].given};
}

void Marks::takeScores(const WrittenScores& scores) {
    for (std::size_t question = 0; question < questions.size(); ++question) {
        for (std::size_t student = 0; questions[question].kind == Question::Kind::Text && student < students.size();
             ++student) {
            const std::optional<double> points = scores.of(writtenAnswer(student, question));
            students[student].answers[question].points =
                Interval{0, questions[question].points}.contains(points.value_or(-1)) ? points : std::nullopt;
        }
    }
}

std::string Marks::unscoredInWords() const {
    std::size_t count = 0;
    for (const MarkedStudent& student : students) {
        count += std::ranges::count_if(
            student.answers, [](const MarkedAnswer& answer) { return !answer.points && !answer.given.empty(); });
    }
    return count == 0 ? "" : fmt::format("The totals leave out {} without a score.", counted(count, "written answer"));
}

double MarkedStudent::total() const {
    return roundToDigits(
        std::accumulate(answers.begin(), answers.end(), 0.0,
                        [](double sum, const MarkedAnswer& answer) { return sum + answer.points.value_or(0); }),
        12);
}

std::string Marks::toCsv() const {
    std::string csv = "student";
    std::vector<bool> scored;
    for (const Question& ask : questions) {
        scored.push_back(ask.kind == Question::Kind::Text &&
                         std::ranges::any_of(students, [&](const MarkedStudent& student) {
                             return student.answers[scored.size()].points.has_value();
                         }));
        csv += "," + csvText(ask.id) + (scored.back() ? "," + csvText(ask.id + "_score") : "");
    }
    csv += ",total,student_id,handed_in_at,marking_notes\n";
    for (const MarkedStudent& student : students) {
        csv += csvText(student.name);
        for (std::size_t i = 0; i < questions.size(); ++i) {
            const MarkedAnswer& answer = student.answers[i];
            const std::string points = "," + (answer.points ? fmt::format("{}", *answer.points) : "");
            csv += questions[i].kind != Question::Kind::Text
                       ? points
                       : "," + csvText(std::string(trimmed(answer.given))) + (scored[i] ? points : "");
        }
        csv += fmt::format(",{},{},{},{}\n", student.total(), csvText(student.studentId), timeCell(student.time),
                           csvText(joined(student.notes, " ")));
    }
    return csv;
}

std::string Marks::otherFilesInWords() const {
    constexpr std::size_t mostNamed = 10;
    if (otherFiles.empty()) {
        return "";
    }
    const auto named = transformed(std::span(otherFiles).first(std::min(mostNamed, otherFiles.size())), inQuotes);
    return fmt::format("No answers were found in {}: {}{}.", counted(otherFiles.size(), "other file"),
                       joined(named, ", "), otherFiles.size() > mostNamed ? " and more" : "");
}

std::vector<std::pair<MarkedAnswer, std::size_t>> Marks::tally(std::size_t question) const {
    std::map<std::pair<std::string, std::optional<double>>, std::size_t> counts;
    for (const MarkedStudent& student : students) {
        ++counts[{student.answers[question].given, student.answers[question].points}];
    }
    auto rows = transformed(counts, [](const auto& entry) {
        return std::pair(MarkedAnswer{entry.first.first, entry.first.second}, entry.second);
    });
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
    return rows;
}

}  // namespace credence
