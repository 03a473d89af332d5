#pragma once

#include "core/base/basics.h"

namespace credence {

// A label that an author wrote may hold mathematics between dollar signs. It then starts with an invisible mark, so
// that no other text, such as a column's name, is ever read that way.

inline constexpr std::string_view mathsMark = "\u2063";

struct TextRun {
    std::string text;
    int level = 0;  ///< 1 for a superscript, and −1 for a subscript.
};

/// From what the author typed, where \$ is a dollar sign. Throws InputError for mathematics that cannot be set.
std::string labelFrom(const std::string& typed);

/// What to type to get exactly this text.
std::string literalLabel(const std::string& text);

/// Any text without the mark is one run.
std::vector<TextRun> runsOf(const std::string& label);

}  // namespace credence
