#include "core/course/homework.h"

#include "core/base/cancellation.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/rich_text.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

constexpr std::size_t mostRowsHandedIn = 5000;

Value valueFrom(const Json& json) {
    if (json.is_boolean()) {
        return Value(json.get<bool>());
    }
    if (json.is_string()) {
        return Value(json.get<std::string>());
    }
    return json.is_array() ? Value(json.get<Numbers>()) : Value(json.get<double>());
}

Scene withRows(const Scene& scene, std::vector<Numbers> rows) {
    const auto fits = [&](const Numbers& row) { return row.size() == scene.data->inputs.size() + 1; };
    refuseIf(!scene.data || rows.size() > mostRowsHandedIn || !std::ranges::all_of(rows, fits),
             "The answer's points do not suit the scene, or are over 5,000.");
    RemovePoints old;
    for (std::size_t row = 0; row < scene.data->size(); ++row) {
        old.rows.insert(rows.size() + row);
    }
    // The new rows go in first, since a lab may refuse to have none.
    const Scene unseen = scene.has(param::seen) ? edited(scene, SetParameters{{param::seen(0)}}) : scene;
    if (!scene.has(param::seen)) {
        old.rows.clear();
        for (std::size_t row = 0; row < scene.data->size() - scene.data->testRows; ++row) {
            old.rows.insert(row);
        }
    }
    return edited(edited(unseen, AddRows{std::move(rows)}), old);
}

}  // namespace

std::vector<std::string> faultsOfQuestion(const Lesson& lesson, const LessonStep& step) {
    using enum Question::Kind;
    const Question& ask = step.ask;
    std::vector<std::string> faults;
    const auto note = [&](bool faulty, const std::string& why) {
        if (faulty && ask) {
            faults.push_back(why);
        }
    };
    const auto sameId = [&](const LessonStep& other) {
        return other.ask && asciiLower(other.ask.id) == asciiLower(ask.id);
    };
    note(ask.id.empty() || asciiLower(ask.id) == "student" || asciiLower(ask.id) == "total",
         "The question needs an id, other than student or total, to head its column of marks.");
    note(std::ranges::count_if(lesson.steps, sameId) > 1, "Another question has the id " + inQuotes(ask.id) + ".");
    note(ask.prompt.empty(), "The question has no prompt.");
    note(step.isSlide && (ask.kind == Task || ask.kind == Sketch),
         "A task or a sketch needs a lab, and this is a slide.");
    note(ask.kind == Choice && ask.choices.size() < 2, "The question needs at least two choices.");
    if (lesson.homework) {
        return faults;
    }
    note(ask.kind == Choice && !ask.choices.empty() &&
             ask.choiceNumbered(parseNumber(ask.answer).value_or(0)) == nullptr,
         fmt::format("The answer must be a choice's number, from 1 to {}.", ask.choices.size()));
    note((ask.kind == Number || ask.kind == Task) && ask.answer.empty(), "The question has no answer.");
    try {
        checkExpression(ask.isComputed() ? ask.answer : "0", step.scene);
    } catch (const InputError& error) {
        note(true, std::string("In answer: ") + error.what());
    }
    return faults;
}

void checkMarkable(const Lesson& lesson) {
    refuseIf(lesson.homework,
             "This is the students' sheet, which has no answers. Use the lesson that it was made from.");
    refuseIf(lesson.questions().empty(), "The lesson has no questions. Give a step an ask, or add one in the editor.");
    for (const std::size_t place : lesson.questions()) {
        if (const auto faults = faultsOfQuestion(lesson, lesson.steps[place]); !faults.empty()) {
            throw InputError(fmt::format("Step {}: {}", place + 1, faults.front()));
        }
    }
}

Lesson asHomework(Lesson lesson) {
    if (!lesson.homework) {
        checkMarkable(lesson);
    }
    lesson.homework = true;
    for (LessonStep& step : lesson.steps) {
        const Question full = std::exchange(step.ask, {});
        step.notes.clear();
        if (!full) {
            continue;
        }
        step.ask = {.kind = full.kind,
                    .id = full.id,
                    .prompt = full.prompt,
                    .points = full.points,
                    .hint = full.hint,
                    .shows = full.shows,
                    .keepsData = full.keepsData,
                    .keepsOrder = full.keepsOrder};
        for (const Question::Option& choice :
             full.kind == Question::Kind::Choice ? full.choices : std::vector<Question::Option>{}) {
            step.ask.choices.push_back({choice.text});
        }
        step.after = step.task = step.question = "";
        step.why.clear();
        if (full.hidesFit()) {
            step.caption = step.isSlide ? step.caption : withoutResults(step.caption, step.scene);
            step.formula.clear();
            step.reveal.clear();
        }
    }
    return lesson;
}

std::string nameKey(std::string_view student) {
    return joined(splitList(asciiLower(replaced(std::string(student), "\t", " ")), ' '), " ");
}

Scene sceneFor(const Lesson& lesson, const LessonStep& step, const std::string& student) {
    const bool own = lesson.personal && step.ask && !step.isSlide && !nameKey(student).empty();
    return own ? edited(step.scene, SetParameters{{param::seed(fingerprint(nameKey(student)))}}) : step.scene;
}

Scene withLearningDone(Scene scene) {
    if (pendingTrigger(scene)) {
        scene = edited(scene, SetParameters{findLab(scene.lab).learn(scene, [](double /*share*/) {}).values});
        takeTrigger(scene);
    }
    return scene;
}

Report finalReportOf(const LessonStep& step, const Scene& scene) {
    Pipeline pipeline(scene);
    Report report = pipeline.finalReport();
    report.readings = readingsOf(expressionsOf(step), pipeline);
    return report;
}

Json editsBetween(const Scene& before, const Scene& after) {
    Json edits{{"parameters", Json::object()}};
    for (const auto& [name, value] : after.parameters) {
        if (!before.has(name) || before.value(name) != value) {
            edits["parameters"][name] = std::visit([](const auto& content) { return Json(content); }, value);
        }
    }
    // Points that were added by hand change the count, which then is no setting.
    const auto isMadeBy = [&](const Json& given) {
        try {
            return *withEdits(before, given, [](const std::string& /*name*/) { return true; }).data == *after.data;
        } catch (const InputError&) {
            return false;
        }
    };
    if (after.data && after.data != before.data && !isMadeBy(edits)) {
        edits["rows"] = Json::array();
        for (std::size_t row = 0; row < after.data->size() - after.data->testRows; ++row) {
            edits["rows"].push_back(after.data->row(row));
        }
    }
    return edits;
}

Scene withEdits(const Scene& before, const Json& edits, const std::function<bool(const std::string&)>& allowed) {
    try {
        const bool hasRows = edits.contains("rows") && allowed("rows");
        Parameters values;
        for (const auto& item : edits.at("parameters").items()) {
            if (allowed(item.key()) && (!hasRows || item.key() != param::points.name)) {
                values[item.key()] = valueFrom(item.value());
            }
        }
        const auto seen = hasRows ? values.extract(param::seen.name) : Parameters::node_type();
        Scene scene = edited(before, SetParameters{values});
        takeTrigger(scene);
        scene = hasRows ? withRows(scene, edits.at("rows").get<std::vector<Numbers>>()) : scene;
        return seen ? edited(scene, SetParameters{{{seen.key(), seen.mapped()}}}) : scene;
    } catch (const Json::exception&) {
        throw InputError("The answer must be a task's edits, with its parameters and rows.");
    }
}

std::vector<std::string> givenAway(const Lesson& lesson) {
    std::vector<std::string> found;
    for (const LessonStep& asking : lesson.steps) {
        const auto showing = std::ranges::find_if(lesson.steps, [&](const LessonStep& other) {
            Scene same = other.scene;
            same.view = asking.scene.view;
            return asking.ask.hidesFit() && !asking.isSlide && !other.isSlide && !other.hidesFit() &&
                   same == asking.scene;
        });
        if (showing != lesson.steps.end()) {
            found.push_back(
                fmt::format("Step {} shows the very fit that step {} hides and asks about. Change the data or the "
                            "settings of either step.",
                            showing - lesson.steps.begin() + 1, &asking - lesson.steps.data() + 1));
        }
    }
    return found;
}

}  // namespace credence
