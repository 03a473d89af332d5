#include "core/course/question.h"

#include "core/course/sketch.h"
#include "core/course/typed_answer.h"

namespace credence {
namespace {

TypedAnswer numberIn(const Json& given) {
    if (given.is_number()) {
        return {given.get<double>()};
    }
    const auto typed = given.is_string() ? TypedAnswer::read(given.get<std::string>()) : std::nullopt;
    refuseIf(!typed, "The answer must be a number, such as 0.25, 1/4, 25% or -3e-2.");
    return *typed;
}

/// Whether a computed value is 0 but for rounding. Data in very small units lower the limit with them.
bool isNegligible(double value, const Report& report) {
    constexpr double roundingError = 1e-8;
    const double scale = report.panels.empty() ? 1 : std::min(1.0, report.panels.front().y.range.span());
    return std::abs(value) <= roundingError * scale;
}

double computedAnswer(const Question& ask, const Report& report) {
    const auto found = report.readings.find(ask.answer);
    refuseIf(found == report.readings.end(), "The question's own answer has no value in this scene.");
    return found->second;
}

Judgement judgedNumber(const Question& ask, const TypedAnswer& typed, const Report& report) {
    const double expected = computedAnswer(ask, report);
    // An answer of at most 1 is a share, unless its expression turns it into per cent.
    const bool mayAskForPercent = std::abs(expected) > 1 || ask.answer.find("100") != std::string::npos;
    const double meant = std::ranges::min(typed.meanings(mayAskForPercent), {},
                                          [&](double value) { return std::abs(value - expected); });
    const double miss = meant - expected;
    const double leeway = ask.within > 0 ? ask.within : 0.01 * std::abs(expected);
    const bool isNear = std::isfinite(miss) && std::abs(miss) <= leeway * (1 + 1e-9);
    const bool bothZero = ask.within == 0 && meant == 0 && isNegligible(expected, report);
    return {isNear || bothZero, miss > 0 ? "That is too high." : "That is too low."};
}

bool isData(const Mark& mark) {
    const auto* points = std::get_if<Points>(&mark.shape);
    return std::holds_alternative<Picture>(mark.shape) ||
           (points != nullptr && mark.role != Role::Unseen && (points->rowOf(0) >= 0 || mark.part == Part::Data));
}

}  // namespace

const Question::Option* Question::choiceNumbered(double number) const {
    const bool exists = number >= 1 && number <= static_cast<double>(choices.size()) && number == std::floor(number);
    return exists ? &choices[static_cast<std::size_t>(number) - 1] : nullptr;
}

Judgement judged(const Question& ask, const Json& given, const Report& report) {
    switch (ask.kind) {
        case Question::Kind::Number:
            return judgedNumber(ask, numberIn(given), report);
        case Question::Kind::Choice: {
            const Question::Option* chosen = ask.choiceNumbered(numberIn(given).number);
            refuseIf(chosen == nullptr, "The answer must be one of the choices.");
            return {chosen == ask.choiceNumbered(parseNumber(ask.answer).value_or(0)), chosen->reply};
        }
        case Question::Kind::Task:
            return {computedAnswer(ask, report) != 0};
        case Question::Kind::Sketch: {
            const Panel& panel = report.panels.front();
            const std::vector<std::string> faults =
                Sketch::fromStrokes(panel.x.range, given).faults(panel, ask.within > 0 ? ask.within : 1);
            return {faults.empty(), joined(faults, " ")};
        }
        default:
            throw InputError("Only a teacher can judge a written answer.");
    }
}

void hideAnswer(Report& report, const Question& ask) {
    const auto names = [&](const std::string& start, bool whole) {
        return std::ranges::any_of(ask.shows, [&](const std::string& name) {
            return name == "all" || (whole ? name == start : name.starts_with(start));
        });
    };
    std::erase_if(report.panels, [&, main = report.panels.front().slot()](const Panel& panel) {
        return panel.slot() != main && !names(panel.slot() + "/", false);
    });
    report.metrics.clear();
    report.notices.clear();
    for (Panel& panel : report.panels) {
        std::erase_if(panel.marks, [&](const Mark& mark) {
            const auto* label = std::get_if<Label>(&mark.shape);
            if (ask && label != nullptr) {
                return !label->isCaution;
            }
            // A prediction that is not marked keeps whatever is drawn in the data's colour.
            const bool kept = mark.role == Role::Ghost || (ask ? isData(mark) : mark.role == Role::Data) ||
                              names(panel.slot() + "/" + mark.layer, true);
            return !kept;
        });
        panel.description = "The data. The answer is left out while the question is open.";
        if (!panel.readoutIsCaution) {
            panel.readout.clear();
        }
        panel.table.clear();
        panel.sheet.clear();
        panel.handles.clear();
        panel.freezeData();
    }
}

}  // namespace credence
