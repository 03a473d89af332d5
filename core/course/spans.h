#pragma once

#include "core/base/basics.h"

namespace credence {

/// A stretch of a step's text. Markdown itself is left to each front end's library.
struct Span {
    enum class Kind {
        Words,
        Code,
        Inline,     ///< $maths$, by Pandoc's rule: no space just inside either dollar, and no digit after the last.
        Displayed,  ///< $$maths$$
        Picture,    ///< ![words](name)
        Term,       ///< [[name]], of the glossary.
    };

    Kind kind = Kind::Words;
    std::string_view whole;
    std::string_view content;  ///< The maths, or the name.

    bool isMaths() const { return kind == Kind::Inline || kind == Kind::Displayed; }
    /// What TeX is to set.
    std::string formula() const { return (kind == Kind::Inline ? "\\textstyle " : "") + std::string(trimmed(content)); }
};

/// They cover the text, in order.
std::vector<Span> spansOf(std::string_view text);

/// Where each item of the text's outermost lists begins.
std::vector<std::size_t> bulletStarts(std::string_view text);

/// A text of format 1, with escapes for whatever would now be read as more than words.
std::string withPlainDollars(std::string_view text);

/// For a tooltip or a screen reader: its maths in plain letters as far as that goes, and else as typed.
std::string plainWords(std::string_view text);

}  // namespace credence
