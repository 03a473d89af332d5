#include "core/course/hand_in.h"

#include "core/base/picture_set.h"
#include "core/course/homework.h"

namespace credence {
namespace {

constexpr int handInFormat = 2;
constexpr std::size_t mostNameBytes = 400;
constexpr std::string_view textStart = "CREDENCE_ANSWERS_BEGIN";
constexpr std::string_view textEnd = "CREDENCE_ANSWERS_END";

/// Without the tags and character references that a web form adds.
std::string hexDigitsIn(std::string_view text) {
    std::string digits;
    char awaited = 0;
    for (const char letter : text) {
        if (awaited != 0) {
            awaited = letter == awaited ? '\0' : awaited;
        } else if (letter == '<' || letter == '&') {
            awaited = letter == '<' ? '>' : ';';
        } else if (std::isxdigit(static_cast<unsigned char>(letter)) != 0) {
            digits += letter;
        }
    }
    return digits;
}

bool isTime(const std::string& text) {
    std::string form = text.substr(0, std::string_view("0000-00-00T00:00:00").size());
    std::ranges::replace_if(form, [](unsigned char letter) { return std::isdigit(letter) != 0; }, '0');
    return form == "0000-00-00T00:00:00";
}

std::string textIn(const Json& json, const char* key) {
    return json.contains(key) && json.at(key).is_string() ? std::string(trimmed(json.at(key).get<std::string>())) : "";
}

/// The sheet may have had its choices in another order than the lesson has now.
void followTick(ReceivedWork& paper, const Question& ask, const Json& sheetChoices) {
    Json& tick = paper.work.answers.at(ask.id);
    if (!sheetChoices.is_array() || !tick.is_number_unsigned() || tick == 0 || tick > sheetChoices.size()) {
        return;
    }
    const Json& text = sheetChoices[tick.get<std::size_t>() - 1];
    const auto choices = transformed(ask.choices, [](const Question::Option& choice) { return Json(choice.text); });
    if (Json(choices) == sheetChoices) {
        return;
    }
    if (const auto found = std::ranges::find(choices, text); found != choices.end()) {
        tick = found - choices.begin() + 1;
    } else {
        paper.doubts.push_back("the choice that was ticked in " + inQuotes(ask.id) +
                               " has other words in the lesson, so it is marked by its number.");
    }
}

}  // namespace

std::string handInFile(const Lesson& lesson, const Work& work, const std::string& time) {
    refuseIf(nameKey(work.student).empty(), "Type your name before you hand in.");
    Json file{{"format", handInFormat}, {"lesson", lesson.title}, {"student", work.student}, {"time", time}};
    if (!work.studentId.empty()) {
        file["student_id"] = work.studentId;
    }
    if (lesson.personal && !work.firstName.empty()) {
        file["first_name"] = work.firstName;
    }
    file["answers"] = Json::object();
    for (const std::size_t step : lesson.questions()) {
        const Question& ask = lesson.steps[step].ask;
        if (!work.answers.contains(ask.id)) {
            continue;
        }
        const Json& answer = work.answers.at(ask.id);
        const auto number = ask.kind == Question::Kind::Number && answer.is_string()
                                ? parseTypedNumber(answer.get<std::string>())
                                : std::nullopt;
        file["answers"][ask.id] = number ? Json(*number) : answer;
        if (ask.kind == Question::Kind::Choice) {
            file["choices"][ask.id] = transformed(ask.choices, &Question::Option::text);
        }
    }
    return file.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string handInFileName(const Work& work) {
    std::string name = work.studentId.empty() ? work.student : work.student + " " + work.studentId;
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, '-');
    return name + "-answers.json";
}

std::string handInAsText(const std::string& file) {
    constexpr std::size_t lineLength = 64;
    const std::string digits = hexOf(std::vector<std::uint8_t>(file.begin(), file.end()));
    std::vector<std::string> lines{std::string(textStart)};
    for (std::size_t at = 0; at < digits.size(); at += lineLength) {
        lines.push_back(digits.substr(at, lineLength));
    }
    lines.emplace_back(textEnd);
    return joined(lines, "\n") + "\n";
}

std::vector<std::string> handInFilesIn(const std::string& text) {
    std::vector<std::string> files;
    // A written answer inside a file may quote the marks, and must not pass for another student's file.
    const bool isFile = trimmed(text).starts_with("{\"format\"");
    for (auto start = text.find(textStart); !isFile && start != std::string::npos;
         start = text.find(textStart, start)) {
        start += textStart.size();
        const auto end = std::min(text.find(textEnd, start), text.find(textStart, start));
        const auto bytes = bytesOfHex(hexDigitsIn(std::string_view(text).substr(start, end - start)));
        files.push_back(bytes ? std::string(bytes->begin(), bytes->end()) : "");
    }
    return files.empty() ? std::vector{text} : files;
}

ReceivedWork ReceivedWork::read(const Lesson& lesson, const std::string& file) {
    const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        refuseIf(depth > 8, "it is damaged.");
        return true;
    };
    const Json json = Json::parse(file, shallow, false);
    const auto holds = [&](const char* key, bool (Json::*isKind)() const noexcept) {
        return json.is_object() && json.contains(key) && (json.at(key).*isKind)();
    };
    refuseIf(!holds("format", &Json::is_number) || !holds("lesson", &Json::is_string) ||
                 !holds("student", &Json::is_string) || !holds("answers", &Json::is_object),
             "it is damaged, or is not a handed-in file.");
    refuseIf(json.at("format") != handInFormat, "it is in another format than 2.");
    if (json.at("lesson") != lesson.title) {
        throw InputError("it is for another lesson, " + inQuotes(json.at("lesson").get<std::string>()) + ".");
    }
    ReceivedWork paper{.work = {.student = textIn(json, "student"),
                                .studentId = textIn(json, "student_id"),
                                .firstName = textIn(json, "first_name")},
                       .time = isTime(textIn(json, "time")) ? textIn(json, "time") : ""};
    paper.work.answers = json.at("answers");
    refuseIf(nameKey(paper.work.student).empty() || paper.work.student.size() > mostNameBytes,
             "it has no name, or one that is far too long.");
    const auto knownKeys = splitList("format,lesson,student,time,student_id,first_name,answers,choices");
    for (const auto& item : json.items()) {
        if (std::ranges::count(knownKeys, item.key()) == 0) {
            paper.doubts.push_back("it was edited to claim " + inQuotes(item.key()) + ", which is ignored.");
        }
    }
    for (const auto& item : json.at("answers").items()) {
        const auto step = std::ranges::find_if(
            lesson.steps, [&](const LessonStep& each) { return each.ask && each.ask.id == item.key(); });
        if (step == lesson.steps.end()) {
            paper.doubts.push_back("the lesson has no question " + inQuotes(item.key()) + ", so that is ignored.");
        } else if (holds("choices", &Json::is_object) && json.at("choices").contains(item.key())) {
            followTick(paper, step->ask, json.at("choices").at(item.key()));
        }
    }
    return paper;
}

}  // namespace credence
