#pragma once

#include "core/course/highlights.h"
#include "core/course/lesson.h"

namespace credence {

/// What stands in a text besides Markdown.
struct Inset {
    enum class Kind { Inline, Displayed, Picture, Term, Listing };

    Kind kind;
    std::string text;                 ///< In plain words.
    std::string detail;               ///< The key of its picture or image in the lesson, or a term's definition.
    std::vector<std::string> values;  ///< The live values within maths, as they now read.
    std::string latex;                ///< Of maths, with those values in place.
    std::vector<Highlight> parts;     ///< Of a listing.
    bool operator==(const Inset&) const = default;
};

/// Markdown for a front end's library, which passes the marks of the insets through as letters.
struct RichText {
    /// Inset n stands as its number between these two private characters.
    static constexpr std::string_view opening = "\uE000";
    static constexpr std::string_view closing = "\uE001";

    /// Appends one of the lesson's texts, whose words go through `fill`. A term is marked where it first appears.
    void add(std::string_view text, const Lesson& lesson, const std::function<std::string(std::string_view)>& fill);
    /// Appends a reader's own text, in which nothing is markup.
    void addVerbatim(std::string_view text);
    /// Appends a listing in Python, as a paragraph of its own.
    void addListing(const std::string& code);
    void addInset(Inset inset);
    void endParagraph() { markdown += markdown.empty() || markdown.ends_with("\n\n") ? "" : "\n\n"; }
    bool operator==(const RichText&) const = default;

    std::string markdown;
    std::vector<Inset> insets;
};

/// Writes a step's words, with their live figures.
class StepWriter {
public:
    /// Gives one of core's phrases in the reader's language.
    using Translator = std::function<std::string(const std::string&)>;

    StepWriter(const Lesson& lesson, const LessonStep& step, const Readings& readings,
               Translator translate = std::identity())
        : lesson_(lesson), step_(step), readings_(readings), translate_(std::move(translate)) {}

    /// A paragraph of the step's own, unless it is empty, after a bold phrase if there is one.
    StepWriter& add(const std::string& text, const char* lead = nullptr);
    /// From now on, it leaves out what is only for a reader alone.
    StepWriter& withoutDetails();
    /// Its title, its text, its details, the caption and the listing.
    /// With `masked`, figures that tell of the fit show as "?".
    /// The text stops short of its last `hiddenBullets`.
    StepWriter& addOpening(const std::string& caption, bool masked, std::size_t hiddenBullets = 0);
    /// A choice question's choices as they are shown, each with a letter.
    StepWriter& addChoices();
    StepWriter& addPrompt();
    /// The right number or choice, and the explanation.
    StepWriter& addAnswer(const char* lead = "Answer:");

    RichText words;

private:
    void write(const std::string& text, bool figures);

    const Lesson& lesson_;
    const LessonStep& step_;
    const Readings& readings_;
    Translator translate_;
    bool showsDetails_ = true;
};

/// The text with "?" in place of each live figure that tells of the fit.
std::string withoutResults(const std::string& text, const Scene& scene);

}  // namespace credence
