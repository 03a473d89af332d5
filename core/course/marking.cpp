#include "core/course/marking.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/course/homework.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/spans.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

/// A scene as it was asked about.
struct Asked {
    Asked(const Lesson& lesson, const LessonStep& step, const std::string& student) {
        if (step.ask.kind != Ask::Kind::Choice && step.ask.kind != Ask::Kind::Text) {
            scene = withLearningDone(sceneFor(lesson, step, student));
            report = finalReportOf(step, scene);
        }
    }

    Scene scene;
    Report report;
};

struct Paper {
    std::string fileName;
    std::string student;
    Json answers;
};

/// Throws InputError if it cannot be marked. What is only odd goes into `doubts`.
Paper readPaper(const Lesson& lesson, const HandIn& file, std::vector<std::string>& doubts) {
    const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        refuseIf(depth > 8, "it is damaged.");
        return true;
    };
    const Json json = Json::parse(file.read(), shallow, false);
    const auto holds = [&](const char* key, bool (Json::*isKind)() const noexcept) {
        return json.is_object() && json.contains(key) && (json.at(key).*isKind)();
    };
    refuseIf(!holds("format", &Json::is_number) || !holds("lesson", &Json::is_string) ||
                 !holds("student", &Json::is_string) || !holds("answers", &Json::is_object),
             "it is damaged, or is not a handed-in file.");
    refuseIf(json.at("format") != 2, "it is in another format than 2.");
    if (json.at("lesson") != lesson.title) {
        throw InputError("it is for another lesson, " + inQuotes(json.at("lesson").get<std::string>()) + ".");
    }
    Paper paper{file.fileName, std::string(trimmed(json.at("student").get<std::string>())), json.at("answers")};
    refuseIf(nameKey(paper.student).empty() || paper.student.size() > 400,
             "it has no name, or one that is far too long.");
    for (const auto& item : json.items()) {
        if (std::ranges::count(splitList("format,lesson,student,answers"), item.key()) == 0) {
            doubts.push_back("it was edited to claim " + inQuotes(item.key()) + ", which is ignored.");
        }
    }
    for (const auto& item : paper.answers.items()) {
        if (std::ranges::none_of(lesson.steps,
                                 [&](const LessonStep& step) { return step.ask && step.ask.id == item.key(); })) {
            doubts.push_back("the lesson has no question " + inQuotes(item.key()) + ", so that is ignored.");
        }
    }
    return paper;
}

/// With the reading of its condition alone. A scene that a student has made heavy is given up.
Report taskReport(const Ask& ask, const Scene& scene) {
    Pipeline pipeline(scene);
    for (const Moment end = Clock::now() + std::chrono::minutes(1); pipeline.stage() == Run::Stage::Fitting;
         pipeline.step()) {
        throwIfCancelled();
        refuseIf(Clock::now() > end, "Its scene takes over a minute to compute.");
    }
    return {.readings = readingsOf({ask.answer}, pipeline)};
}

MarkedAnswer markedAnswer(const LessonStep& step, const Asked& asked, const Json& given) {
    const Ask& ask = step.ask;
    if (ask.kind == Ask::Kind::Text) {
        refuseIf(!given.is_string(), "The answer must be text.");
        return {given};
    }
    const std::set<std::string> reach =
        ask.kind == Ask::Kind::Task ? withinReach(step, asked.scene, asked.report) : std::set<std::string>{};
    const auto allowed = [&](const std::string& name) { return reach.contains(name); };
    const Judgement judgement =
        judged(ask, given,
               ask.kind == Ask::Kind::Task ? taskReport(ask, withEdits(asked.scene, given, allowed)) : asked.report);
    std::string words = given.is_string()   ? given.get<std::string>()
                        : given.is_number() ? fmt::format("{:.6g}", given.get<double>())
                                            : "";
    if (ask.kind == Ask::Kind::Choice) {
        words += ". " + plainWords(ask.choiceNumbered(*parseTypedNumber(words))->text);
    } else if (ask.kind != Ask::Kind::Number) {
        words = judgement.right ? "Done" : judgement.reply.empty() ? "Not met" : judgement.reply;
    }
    return {words, judgement.right ? ask.points : 0};
}

std::vector<Paper> soundPapers(const Lesson& lesson, const std::vector<HandIn>& files,
                               std::vector<std::string>& problems) {
    std::map<std::string, Paper> papers;
    for (const HandIn& file : files) {
        std::vector<std::string> doubts;
        try {
            const Paper paper = readPaper(lesson, file, doubts);
            if (const auto [first, isNew] = papers.try_emplace(nameKey(paper.student), paper); !isNew) {
                throw InputError(fmt::format("it repeats the name {} of {}, which is marked in its place.",
                                             inQuotes(paper.student), inQuotes(first->second.fileName)));
            }
            append(problems, mapped(doubts, [&](const std::string& doubt) {
                       return "In " + inQuotes(file.fileName) + ": " + doubt;
                   }));
        } catch (const InputError& error) {
            problems.push_back(inQuotes(file.fileName) + " is not marked: " + error.what());
        }
    }
    return mapped(papers, [](const auto& entry) { return entry.second; });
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
            if (handle.across.parameter.empty() && handle.up.parameter.empty() && lab.drag != nullptr) {
                for (const auto& entry : lab.drag(scene, {handle.name, handle.context, {handle.x, handle.y}})) {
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
        mapped(lesson.questions(), [&](std::size_t place) { return &lesson.steps[place]; });
    Marks marks{.questions = mapped(steps, &LessonStep::ask)};
    const std::vector<Paper> papers = soundPapers(lesson, files, marks.problems);
    const auto common = mapped(steps, [&](const LessonStep* step) { return Asked(lesson, *step, ""); });
    marks.students.resize(papers.size());
    std::vector<std::vector<std::string>> problems(papers.size());
    parallelFor(std::ssize(papers), [&](std::ptrdiff_t who) {
        const Paper& paper = papers[who];
        marks.students[who].name = paper.student;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const Ask& ask = steps[i]->ask;
            MarkedAnswer& answer = marks.students[who].answers.emplace_back();
            answer.points = ask.kind == Ask::Kind::Text ? std::nullopt : std::optional(0.0);
            if (!paper.answers.contains(ask.id) || paper.answers.at(ask.id).is_null()) {
                continue;
            }
            try {
                const Json& given = paper.answers.at(ask.id);
                answer = lesson.personal ? markedAnswer(*steps[i], Asked(lesson, *steps[i], paper.student), given)
                                         : markedAnswer(*steps[i], common[i], given);
            } catch (const Error& error) {
                problems[who].push_back(fmt::format("In {}: {} gets no points. {}", inQuotes(paper.fileName),
                                                    inQuotes(ask.id), error.what()));
            }
        }
    });
    for (const std::vector<std::string>& more : problems) {
        append(marks.problems, more);
    }
    return marks;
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
    for (const Ask& ask : questions) {
        scored.push_back(ask.kind == Ask::Kind::Text &&
                         std::ranges::any_of(students, [&](const MarkedStudent& student) {
                             return student.answers[scored.size()].points.has_value();
                         }));
        csv += "," + csvText(ask.id) + (scored.back() ? "," + csvText(ask.id + "_score") : "");
    }
    csv += ",total\n";
    for (const MarkedStudent& student : students) {
        csv += csvText(student.name);
        for (std::size_t i = 0; i < questions.size(); ++i) {
            const MarkedAnswer& answer = student.answers[i];
            const std::string points = "," + (answer.points ? fmt::format("{}", *answer.points) : "");
            csv += questions[i].kind != Ask::Kind::Text
                       ? points
                       : "," + csvText(std::string(trimmed(answer.given))) + (scored[i] ? points : "");
        }
        csv += fmt::format(",{}\n", student.total());
    }
    return csv;
}

std::vector<std::pair<MarkedAnswer, std::size_t>> Marks::tally(std::size_t question) const {
    std::map<std::pair<std::string, std::optional<double>>, std::size_t> counts;
    for (const MarkedStudent& student : students) {
        ++counts[{student.answers[question].given, student.answers[question].points}];
    }
    auto rows = mapped(counts, [](const auto& entry) {
        return std::pair(MarkedAnswer{entry.first.first, entry.first.second}, entry.second);
    });
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
    return rows;
}

}  // namespace credence
