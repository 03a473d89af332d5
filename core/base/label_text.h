#pragma once

#include "core/base/basics.h"

namespace credence {

// A label that an author wrote may hold mathematics between dollar signs. It then starts with an invisible mark, so
// that no other text, such as a column's name, is ever read that way.

inline constexpr std::string_view mathsMark = "\u2063";

struct TextRun {
    std::string text;
    bool isMaths = false;  ///< If so, the text is LaTeX.
};

/// From what the author typed, where \$ is a dollar sign. Throws InputError for a $ that is never closed.
std::string labelFrom(const std::string& typed);

/// Throws InputError if the label has maths that cannot be typeset.
void checkMathsOf(const std::string& label);
/// For a screen reader, a search or a tooltip: LaTeX in plain letters, as far as that goes.
std::string mathsInPlainLetters(std::string_view tex);
/// Likewise, for a whole label.
std::string labelInPlainLetters(const std::string& label);
/// What to type to get exactly this text.
std::string literalLabel(const std::string& text);

/// Any text without the mark is one run.
std::vector<TextRun> runsOf(const std::string& label);

}  // namespace credence
