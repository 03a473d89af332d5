#pragma once

#include "core/base/json.h"
#include "core/report/report.h"

namespace credence {

/// A question that can be marked.
struct Question {
    enum class Kind { None, Number, Choice, Task, Sketch, Text };
    static constexpr std::array<const char*, 6> kindNames{"none", "number", "choice", "task", "sketch", "text"};

    struct Option {
        std::string text;
        std::string reply;  ///< To a student who picks it wrongly.
        bool operator==(const Option&) const = default;
    };

    Kind kind = Kind::None;
    std::string id;
    std::string prompt;
    std::string answer;  ///< An expression, a condition, or a choice's number from 1.
    double within = 0;   ///< Of a number, the distance, or 0 for 1%. Of a sketch, a multiple of the usual leeway.
    double points = 1;
    std::string hint;
    std::string explanation;
    std::vector<Option> choices;
    std::vector<std::string> shows;  ///< What stays in sight besides the data: "panel/layer", or "all".
    bool keepsData = false;          ///< Whether a task forbids editing the points.
    bool keepsOrder = false;         ///< Whether its choices are shown as written, and not shuffled.

    explicit operator bool() const { return kind != Kind::None; }
    const char* kindName() const { return kindNames.at(static_cast<std::size_t>(kind)); }
    bool hidesFit() const { return kind == Kind::Number || kind == Kind::Choice || kind == Kind::Sketch; }
    /// Whether `answer` is computed from the scene.
    bool isComputed() const { return (kind == Kind::Number || kind == Kind::Task) && !answer.empty(); }
    /// Null unless that is a choice's number, from 1.
    const Option* choiceNumbered(double number) const;
    bool operator==(const Question&) const = default;
};

struct Judgement {
    bool right = false;
    std::string reply;  ///< Markdown, for an answer that is not.
};

/// `report` is of the scene as it was asked about or, for a task, as the student left it, and has the reading of the
/// answer. Throws InputError if `given` is no answer of that kind, or the question has none.
Judgement judged(const Question& ask, const Json& given, const Report& report);

/// Leaves the main slot's data, and what the question shows. Nothing can then be read off or edited.
void hideAnswer(Report& report, const Question& ask);

}  // namespace credence
