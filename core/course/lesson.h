#pragma once

#include "core/course/question.h"
#include "core/scene/scene.h"

namespace credence {

inline constexpr std::size_t maxSteps = 200;
/// In pixels. A larger image is shrunk as it enters a lesson.
inline constexpr int longestImageSide = 1600;

/// A line of a derivation.
struct WhyLine {
    std::string maths;  ///< As a step's formula.
    std::string because;
    bool operator==(const WhyLine&) const = default;
};

/// A scene, and what is said about it. Its texts are Markdown, with what markup.h describes.
struct LessonStep {
    Scene scene;  ///< A slide's only stands in, and never shows.
    std::string caption;
    std::string task;      ///< Something to try.
    std::string question;  ///< A prediction that is not marked. It hides the answer until that is revealed.
    std::string formula;   ///< LaTeX, in which \term{panel/layer}{reading}{maths} ties a term to a mark.
    std::vector<std::string> controls;  ///< The parameters on offer.
    std::vector<std::string> reveal;    ///< Layers, as "panel/layer", that a presenter uncovers in this order.
    double pace = 0;                    ///< Of training, as the transport bar sets it; 0 is the lab's own.
    bool isSlide = false;
    std::string title;
    std::string text;     ///< Before the caption, and without live figures.
    std::string after;    ///< In the caption's place, once the reader has changed the scene.
    std::string notes;    ///< For the speaker.
    std::string details;  ///< Paragraphs for a reader alone, which a presenter's screen leaves out. No live figures.
    std::string code;     ///< A listing in Python, which is shown and never run.
    std::vector<WhyLine> why;
    Question ask;
    bool revealsBullets = false;  ///< Whether a presenter shows the bullets of its text one at a time.

    /// Whether the fit is out of sight while its question is open.
    bool hidesFit() const { return ask ? ask.hidesFit() : !question.empty(); }
    /// Whether it is a slide of one image and nothing else, which then fills the page.
    bool isImageSlide() const;
    /// Its first words, for a list of steps.
    std::string summary() const;

    bool operator==(const LessonStep&) const = default;
};

struct GlossaryTerm {
    std::string name;
    std::vector<std::string> also;  ///< Its other names.
    std::string symbol;
    std::string definition;
    std::string reference;
    bool operator==(const GlossaryTerm&) const = default;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
    /// Typeset maths, as packed SVG that a front end inflates, by pictureKey().
    std::map<std::string, std::string> pictures;
    std::string macros;
    bool personal = false;  ///< Whether a student's name picks the seed of each question.
    bool homework = false;  ///< Whether it is a sheet to hand in, which has no answers.
    std::vector<GlossaryTerm> terms;
    std::map<std::string, std::string> images;  ///< PNG or JPEG in Base64, by name.

    /// It changes with the formula and the macros, so that an edit can never show an older picture.
    std::string pictureKey(const std::string& formula) const;
    /// Null if it has not been typeset.
    const std::string* pictureOf(const std::string& formula) const;
    /// The places of the steps that ask something.
    std::vector<std::size_t> questions() const;
    /// The stored numbers of the question's choices, from 1, in the order in which they are shown. That order depends
    /// on the lesson's title and the question's id alone, so a screen, a handout and a sheet all agree.
    std::vector<int> shownChoices(const Question& ask) const;
    bool operator==(const Lesson&) const = default;
};

/// Calls visit(key, text) for each of the step's Markdown texts, by its key in a file.
template <typename Step, typename Visit>
void eachText(Step& step, const Visit& visit) {
    visit("title", step.title);
    visit("text", step.text);
    visit("details", step.details);
    visit("caption", step.caption);
    visit("after", step.after);
    visit("try", step.task);
    visit("question", step.question);
    visit("notes", step.notes);
    visit("prompt", step.ask.prompt);
    visit("hint", step.ask.hint);
    visit("explanation", step.ask.explanation);
    for (auto& line : step.why) {
        visit("why", line.because);
    }
    for (auto& choice : step.ask.choices) {
        visit("choices", choice.text);
        visit("replies", choice.reply);
    }
}

/// Whether braces in that text hold live figures.
inline bool hasReadings(const LessonStep& step, std::string_view key) {
    return !step.isSlide && key != "text" && key != "details" && key != "title";
}

/// The same for the same bytes, on every machine.
std::uint32_t fingerprint(std::string_view text);

}  // namespace credence
