#include "core/course/rich_text.h"

#include "core/base/label_text.h"
#include "core/course/course.h"
#include "core/course/glossary.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/spans.h"

namespace credence {

void RichText::addInset(Inset inset) {
    markdown += fmt::format("{}{}{}", opening, insets.size(), closing);
    insets.push_back(std::move(inset));
}

void RichText::addListing(const std::string& code) {
    endParagraph();
    addInset({.kind = Inset::Kind::Listing, .text = code, .parts = highlightsOf(code, ProgramLanguage::Python)});
    endParagraph();
}

void RichText::add(std::string_view text, const Lesson& lesson,
                   const std::function<std::string(std::string_view)>& fill) {
    const auto putMaths = [&](Inset::Kind kind, const Span& span) {
        const auto textOf = [&](const Reading& reading) {
            return reading.expression == "?" ? "?" : fill(reading.asTyped());
        };
        const bool isTypeset = lesson.pictureOf(span.formula()) != nullptr;
        addInset({kind, mathsInPlainLetters(withValues(span.content, textOf)),
                  isTypeset ? lesson.pictureKey(span.formula()) : "", transformed(valuesOf(span.content), textOf),
                  withValues(span.content, textOf)});
    };
    const auto putWords = [&](std::string_view words) {
        std::size_t done = 0;
        for (const Mention& mention : mentionsIn(words, lesson.terms)) {
            if (std::string definition = definitionOf(*mention.term);
                std::ranges::count(insets, definition, &Inset::detail) == 0) {
                markdown += words.substr(done, mention.at - done);
                addInset(
                    {Inset::Kind::Term, std::string(words.substr(mention.at, mention.size)), std::move(definition)});
                done = mention.at + mention.size;
            }
        }
        markdown += words.substr(done);
    };
    const std::string unmarked = replaced(std::string(text), opening, "");
    for (const Span& span : spansOf(unmarked)) {
        const GlossaryTerm* term = span.kind == Span::Kind::Term ? findTerm(span.content, lesson.terms) : nullptr;
        if (span.kind == Span::Kind::Inline) {
            putMaths(Inset::Kind::Inline, span);
        } else if (span.kind == Span::Kind::Displayed) {
            endParagraph();
            putMaths(Inset::Kind::Displayed, span);
            endParagraph();
        } else if (span.kind == Span::Kind::Picture && lesson.images.contains(std::string(span.content))) {
            addInset({Inset::Kind::Picture, plainWords(span.whole), std::string(span.content)});
        } else if (term != nullptr) {
            addInset({Inset::Kind::Term, std::string(span.content), definitionOf(*term)});
        } else if (span.kind == Span::Kind::Words) {
            putWords(fill(span.whole));
        } else if (span.kind != Span::Kind::Picture) {
            markdown += fill(span.whole);
        }
    }
}

void RichText::addVerbatim(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string& line : splitList(replaced(std::string(text), opening, ""), '\n')) {
        std::string& escaped = lines.emplace_back();
        for (const char letter : line) {
            if (const auto code = static_cast<unsigned char>(letter); code < 128 && std::ispunct(code) != 0) {
                escaped += '\\';
            }
            escaped += letter;
        }
    }
    markdown += joined(lines, "\n\n");
}

void StepWriter::write(const std::string& text, bool figures) {
    words.add(text, lesson_, [&](std::string_view part) {
        return figures && !step_.isSlide ? filledIn(std::string(part), step_.scene, readings_) : std::string(part);
    });
}

StepWriter& StepWriter::add(const std::string& text, const char* lead) {
    if (!text.empty()) {
        words.endParagraph();
        words.markdown += lead != nullptr ? "**" + translate_(lead) + "** " : "";
        write(text, true);
    }
    return *this;
}

StepWriter& StepWriter::withoutDetails() {
    showsDetails_ = false;
    return *this;
}

StepWriter& StepWriter::addOpening(const std::string& caption, bool masked, std::size_t hiddenBullets) {
    if (!step_.title.empty()) {
        const bool stopped = step_.title.find_last_of(".?!:") + 1 == step_.title.size();
        write(step_.isSlide ? "## " + step_.title + "\n\n" : "**" + step_.title + (stopped ? "** " : ".** "), false);
    }
    const std::vector<std::size_t> bullets = hiddenBullets > 0 ? bulletStarts(step_.text) : std::vector<std::size_t>{};
    const std::string text = step_.text.substr(
        0, bullets.empty() ? std::string::npos : bullets[bullets.size() - std::min(hiddenBullets, bullets.size())]);
    write(text.empty() ? "" : text + "\n\n", false);
    if (showsDetails_ && !step_.details.empty()) {
        write(step_.details + "\n\n", false);
    }
    write(masked && !step_.isSlide ? withoutResults(caption, step_.scene) : caption, true);
    if (!step_.code.empty()) {
        words.addListing(step_.code);
    }
    return *this;
}

StepWriter& StepWriter::addChoices() {
    constexpr int letters = 26;
    int place = 0;
    for (const int number :
         step_.ask.kind == Question::Kind::Choice ? lesson_.shownChoices(step_.ask) : std::vector<int>{}) {
        add(step_.ask.choiceNumbered(number)->text, fmt::format("({:c})", 'a' + place++ % letters).c_str());
    }
    return *this;
}

StepWriter& StepWriter::addPrompt() {
    const Question& ask = step_.ask;
    const std::vector<std::size_t> places = lesson_.questions();
    const auto number =
        std::ranges::find(places, ask.id, [&](std::size_t place) { return lesson_.steps[place].ask.id; }) -
        places.begin() + 1;
    const std::string lead =
        !lesson_.homework ? "Question."
                          : fmt::format("Question {} ({:g} point{}).", number, ask.points, ask.points == 1 ? "" : "s");
    return add(ask ? ask.prompt : "", lead.c_str());
}

StepWriter& StepWriter::addAnswer(const char* lead) {
    const Question& ask = step_.ask;
    const Question::Option* choice =
        ask.kind == Question::Kind::Choice ? ask.choiceNumbered(parseNumber(ask.answer).value_or(0)) : nullptr;
    std::string answer = choice != nullptr ? choice->text : "";
    if (ask.kind == Question::Kind::Number) {
        answer = "…";
        if (const auto reading = readings_.find(ask.answer); reading != readings_.end()) {
            answer =
                ask.within > 0 ? formatToResolution(reading->second, ask.within / 2) : formatNumber(reading->second);
        }
    }
    const bool stopped = answer.empty() || answer.find_last_of(".?!") + 1 == answer.size();
    return add(std::string(trimmed(answer + (stopped ? " " : ". ") + ask.explanation)), lead);
}

std::string withoutResults(const std::string& text, const Scene& scene) {
    // Doubled braces must stay doubled, for the pass that fills in the rest.
    std::string kept;
    for (const Span& span : spansOf(text)) {
        const std::string whole(span.whole);
        const auto maskedValue = [&](const Reading& reading) {
            return "\\value" +
                   (tellsOfTheFit(reading.expression, scene) ? Reading{"?", reading.decimals} : reading).asTyped();
        };
        kept += span.isMaths()
                    ? withValues(whole, maskedValue)
                    : withReadings(replaced(replaced(whole, "{{", "{{{{"), "}}", "}}}}"), [&](const Reading& reading) {
                          return tellsOfTheFit(reading.expression, scene) ? "?" : reading.asTyped();
                      });
    }
    return kept;
}

}  // namespace credence
