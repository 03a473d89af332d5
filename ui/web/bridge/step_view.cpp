#include "core/course/markup.h"
#include "core/live/term_look.h"
#include "ui/web/bridge/page.h"

namespace credence {
namespace {

std::optional<web::Formula> formulaView(const Page& page, const std::string& formula) {
    return formulaViewOf(page.teaching.lesson(), formula, page.teaching.quotedReport(), *page.app.theme);
}

std::optional<web::Homework> homeworkView(const LiveLesson& teaching) {
    if (!teaching.lesson().homework) {
        return std::nullopt;
    }
    return web::Homework{.student = teaching.typedName(),
                         .studentId = teaching.work().studentId,
                         .nameQuestion = teaching.nameQuestion(),
                         .revision = static_cast<double>(teaching.work().revision()),
                         .answered = teaching.answeredText()};
}

}  // namespace

std::optional<web::Formula> formulaViewOf(const Lesson& lesson, const std::string& formula, const Report& report,
                                          const Theme& theme) {
    if (formula.empty()) {
        return std::nullopt;
    }
    const auto termView = [&](const Term& term) {
        const TermLook look(term, report, theme);
        return web::FormulaTerm{
            .mark = term.mark, .colour = fmt::format("#{:06x}", look.colour.rgb), .value = look.value};
    };
    try {
        return web::Formula{.source = typesetSource(formula),
                            .picture = lesson.pictureOf(formula) != nullptr ? lesson.pictureKey(formula) : "",
                            .terms = transformed(termsOf(formula), termView),
                            .values = valueTextsOf(formula, report)};
    } catch (const InputError&) {
        return web::Formula{.source = formula};  // it is still being typed, and the editor names its fault
    }
}

std::optional<web::Step> stepViewOf(const Page& page) {
    const LiveLesson& teaching = page.teaching;
    const LessonStep* step = teaching.step();
    if (step == nullptr) {
        return std::nullopt;
    }
    const auto lineView = [&](const WhyLine& line) {
        return web::DerivationLine{.because = teaching.richText(line.because),
                                   .formula = formulaView(page, line.maths)};
    };
    return web::Step{.index = teaching.index(),
                     .count = teaching.lesson().steps.size(),
                     .slide = step->isSlide,
                     .isImageSlide = step->isImageSlide(),
                     .counter = page.app.stepCounter(),
                     .words = teaching.words(std::identity()),
                     .otherWords = teaching.otherWords(std::identity()),
                     .feedback = teaching.feedback(std::identity()),
                     .formula = formulaView(page, teaching.shownFormula()),
                     .question = page.app.question(),
                     .hasFewControls = teaching.hasControlsByCaption(),
                     .why = transformed(std::span(step->why).first(teaching.unfoldedCount()), lineView),
                     .canUnfold = teaching.canUnfold(),
                     .homework = homeworkView(teaching)};
}

web::SpeakerNotes notesOf(const Page& page) {
    const LessonStep* step = page.teaching.step();
    if (step == nullptr) {
        return {};
    }
    return {.notes = page.teaching.richText(step->notes), .next = page.teaching.nextWords()};
}

}  // namespace credence
