#include "core/course/markup.h"
#include "core/live/term_look.h"
#include "ui/web/bridge/page.h"

namespace credence {
namespace {

Json richView(const RichText& text) {
    constexpr std::array kinds{"inline", "displayed", "picture", "term"};
    Json view{{"markdown", text.markdown}, {"insets", Json::array()}};
    for (const Inset& inset : text.insets) {
        view["insets"].push_back(
            {{"kind", kinds.at(static_cast<std::size_t>(inset.kind))}, {"text", inset.text}, {"detail", inset.detail}});
    }
    return view;
}

Json formulaView(const Page& page, const std::string& formula) {
    Json terms = Json::array();
    for (const Term& term : termsOf(formula)) {
        const TermLook look(term, page.teaching.quotedReport(), *page.theme);
        terms.push_back(
            {{"mark", term.mark}, {"colour", fmt::format("#{:06x}", look.colour.rgb)}, {"value", look.value}});
    }
    return formula.empty() ? Json()
                           : Json{{"source", typesetSource(formula)},
                                  {"picture", page.teaching.lesson().pictureKey(formula)},
                                  {"terms", terms}};
}

Json questionView(const LiveLesson& teaching) {
    const Ask& ask = teaching.step()->ask;
    Json choices = Json::array();
    for (const Ask::Option& choice : ask.kind == Ask::Kind::Choice ? ask.choices : std::vector<Ask::Option>{}) {
        choices.push_back(richView(teaching.richText(choice.text)));
    }
    const Json given = teaching.answer();
    return {{"kind", ask.kindName()},
            {"choices", choices},
            {"given", given.is_object() ? Json(true) : given},
            {"offersHint", teaching.offersHint()},
            {"sketchHint", teaching.sketchHint()},
            {"note", teaching.answerNote()},
            {"pen", teaching.pen() == Sketch::Pen::Mean ? "mean" : "band"}};
}

Json homeworkView(const LiveLesson& teaching) {
    return {{"student", teaching.typedName()},
            {"studentId", teaching.work().studentId},
            {"nameQuestion", teaching.nameQuestion()},
            {"revision", teaching.work().revision()},
            {"answered", teaching.answeredText()}};
}

}  // namespace

Json stepViewOf(const Page& page) {
    const LiveLesson& teaching = page.teaching;
    const LessonStep* step = teaching.step();
    if (step == nullptr) {
        return nullptr;
    }
    Json why = Json::array();
    for (const WhyLine& line : std::span(step->why).first(teaching.unfoldedCount())) {
        why.push_back(
            {{"because", richView(teaching.richText(line.because))}, {"formula", formulaView(page, line.maths)}});
    }
    return {{"index", teaching.index()},
            {"count", teaching.lesson().steps.size()},
            {"slide", step->isSlide},
            {"words", richView(teaching.words(std::identity()))},
            {"otherWords", richView(teaching.otherWords(std::identity()))},
            {"feedback", richView(teaching.feedback(std::identity()))},
            {"formula", formulaView(page, teaching.shownFormula())},
            {"question", teaching.isAsking() && !teaching.awaitsName() ? questionView(teaching) : Json()},
            {"hidesAnswer", teaching.hidesAnswer()},
            {"canExplore", teaching.canExplore()},
            {"controlsByCaption", teaching.hasControlsByCaption()},
            {"why", why},
            {"canUnfold", teaching.canUnfold()},
            {"homework", teaching.lesson().homework ? homeworkView(teaching) : Json()}};
}

Json notesOf(const Page& page) {
    const LessonStep* step = page.teaching.step();
    return {{"notes", richView(step != nullptr ? page.teaching.richText(step->notes) : RichText{})},
            {"next", richView(step != nullptr ? page.teaching.nextWords() : RichText{})}};
}

}  // namespace credence
