#pragma once

#include "core/course/lesson.h"

namespace credence {

// What a step's texts may hold besides Markdown, LaTeX and the spans of spans.h.

/// A live figure, written as {expression} or {expression:decimals}.
struct Reading {
    std::string expression;
    int decimals = -1;  ///< Three significant digits if negative.

    static Reading parse(std::string_view text);
    std::string format(double value) const;
    std::string asTyped() const { return "{" + expression + (decimals < 0 ? "" : fmt::format(":{}", decimals)) + "}"; }
};

/// `text` with each reading replaced. Doubled braces stand for plain ones, and those in maths are TeX's. `textOf` also
/// sees the values within maths, but they stay as typed.
std::string withReadings(std::string_view text, const std::function<std::string(const Reading&)>& textOf);

struct Term {
    std::string mark;  ///< "panel/layer": the term has its colour, and lights it.
    Reading value;     ///< Its expression may be empty.
};

/// In the order written. Throws InputError if a \term lacks an argument.
std::vector<Term> checkedTerms(std::string_view formula);
/// The same, but such a formula has none, and is its own source.
std::vector<Term> termsOf(std::string_view formula);

/// The live values that stand within maths as \value{reading}, in the order written.
std::vector<Reading> valuesOf(std::string_view formula);
/// The maths with each \value{…} replaced, command and all.
std::string withValues(std::string_view formula, const std::function<std::string(const Reading&)>& textOf);

/// What the typesetter is given: the formula with its terms as \term{number}{maths}, and its live values as
/// \value{number}{digits that keep the room}, both counted from 0.
std::string typesetSource(std::string_view formula);

/// The step's formula and those of its derivation, which may have terms.
std::vector<std::string> formulasOf(const LessonStep& step);

/// Those, and the maths in its texts.
std::vector<std::string> mathsOf(const LessonStep& step);

/// The names of the pictures in its texts.
std::vector<std::string> imagesOf(const LessonStep& step);

/// The expressions of all the step's readings, and its question's answer if that is one.
std::vector<std::string> expressionsOf(const LessonStep& step);

}  // namespace credence
