#include "core/course/course.h"
#include "core/course/glossary.h"
#include "core/course/typed_answer.h"
#include "core/live/live_lesson.h"

namespace credence {

RichText LiveLesson::wordsWhen(bool acted, const Translator& translate) const {
    const LessonStep& shown = *step();
    StepWriter writer(lesson(), shown, quotedReport().readings, translate);
    if (awaitsName()) {
        const char* request = newName_ ? "Answer the question about your name, above, to go on."
                                       : "Type your name above, to get your own numbers and any answers that you gave.";
        return writer.add(translate(request), "Question.").words;
    }
    addWords(writer, acted && !isAsking() && !shown.after.empty() ? shown.after : shown.caption);
    return writer.add(isAsking() || isPresenting() || drawing() != nullptr ? "" : shown.task, "Try:").words;
}

RichText LiveLesson::words(const Translator& translate) const {
    return wordsWhen(hasActed(), translate);
}

RichText LiveLesson::otherWords(const Translator& translate) const {
    return step()->after.empty() ? RichText{} : wordsWhen(!hasActed(), translate);
}

RichText LiveLesson::feedback(const Translator& translate) const {
    const Question& ask = step()->ask;
    StepWriter writer(lesson(), *step(), quotedReport().readings, translate);
    if (isAsking()) {
        if (hinted_) {
            writer.add(hidesAnswer() && !step()->isSlide ? withoutResults(ask.hint, step()->scene) : ask.hint, "Hint:");
        }
        const bool typo = ask.kind == Question::Kind::Number && lesson().homework && !awaitsName() &&
                          keptAnswer().is_string() && !TypedAnswer::read(keptAnswer().get<std::string>());
        std::string reply;
        if (judgement_) {
            reply = judgement_->reply.empty() ? translate("Try again.") : judgement_->reply;
        } else if (typo) {
            reply = translate("That is not a number. Write one such as 0.25, 1/4, 25% or -3e-2.");
        }
        return writer.add(reply, "Not yet.").words;
    }
    if (ask.kind == Question::Kind::Text && draft_.is_string() && !trimmed(draft_.get<std::string>()).empty()) {
        writer.add(" ", "You wrote:").words.addVerbatim(draft_.get<std::string>());
    }
    const bool right = judgement_ && judgement_->right;
    if (const auto sketched = verdict()) {
        const std::string faults =
            joined(drawing()->faults(live_.report()->panels.front(), ask.within > 0 ? ask.within : 1), " ");
        writer.add(
            fmt::format(fmt::runtime(
                            translate("of the mean was off by {} on average, and {}% of it lay in the band for f. {}")),
                        formatNumber(sketched->miss, 2), std::lround(100 * sketched->inside),
                        faults.empty() ? translate("Its place, its width and its shape are near enough.") : faults),
            "Your sketch");
    } else if (right && ask.kind == Question::Kind::Number) {
        return writer.addAnswer("Right.").words;
    } else if (right) {
        return writer.add(ask.explanation.empty() ? " " : ask.explanation, "Right.").words;
    }
    return ask ? writer.addAnswer().words : writer.words;
}

RichText LiveLesson::richText(const std::string& text) const {
    return StepWriter(lesson(), *step(), quotedReport().readings).add(text).words;
}

RichText LiveLesson::nextWords() const {
    if (index() + 1 == std::ssize(lesson().steps)) {
        return {"The end of the lesson."};
    }
    const LessonStep& next = lesson().steps[index() + 1];
    const Readings none;
    return StepWriter(lesson(), next, none)
        .withoutDetails()
        .addOpening(next.question.empty() ? next.caption : next.question, false)
        .addPrompt()
        .words;
}

std::string LiveLesson::sketchHint() const {
    if (!canSketch()) {
        return "";
    }
    const std::string place = drawing() != nullptr ? drawing()->placeInWords() : "";
    if (!place.empty()) {
        return place + " Left and right choose a place; up and down move the line.";
    }
    return pen() == Sketch::Pen::Mean ? "Drag across the plot to draw the mean, or use the arrow keys on it."
                                      : "A drag draws one edge of the band for f; the other mirrors it.";
}

std::string LiveLesson::definitionsFor(const std::string& words) const {
    const CourseEntry* entry = findLesson(name());
    return isOpen() ? definitionsIn(words, entry != nullptr ? entry->termsSoFar() : lesson().terms) : "";
}

}  // namespace credence
