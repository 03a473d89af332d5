#pragma once

#include "core/data/tables/cell_value.h"

namespace credence {

/// Stands for runs of spaces and tabs.
inline constexpr char spaceSeparator = ' ';
/// Stands for a single column.
inline constexpr char noSeparator = '\x1f';
/// Stands for a workbook's own cells.
inline constexpr char sheetSeparator = '\x1e';

/// What becomes of categories that differ only in letter case.
enum class LetterCase {
    Guess,  ///< Evident spellings of one word are merged, and anything else is a fault.
    Keep,
    Fold,
};

/// The options about a table as they were typed, by name.
using TypedRules = std::map<std::string, std::string>;

/// What the user has said about a table. Whatever is left open is worked out from the file.
struct ReadingRules {
    /// The flags' names, which are also the keys that parse() takes.
    static constexpr std::array names{"sheet",   "header",   "lines", "separator", "decimal",
                                      "missing", "encoding", "case",  "text"};

    /// From the values as typed. Throws InputError.
    static ReadingRules parse(const TypedRules& typed);

    /// Of those that were typed for a table, the ones that also apply to test rows and new rows that get no preview.
    static ReadingRules parseForMoreRows(TypedRules typed);

    bool reads(std::size_t line) const {
        return (line >= firstLine && line <= lastLine.value_or(line)) || line == headerLine;
    }
    bool isMissing(std::string_view cell) const;
    /// For a second table, which has the first one's form but rows and columns of its own.
    ReadingRules formOnly() const;

    std::string sheet;
    std::optional<std::size_t> headerLine;  ///< 0 for none.
    std::size_t firstLine = 1;
    std::optional<std::size_t> lastLine;  ///< If it is given, no row is left out for looking like a total or a note.
    std::optional<char> separator;
    std::optional<DecimalMark> decimal;
    std::optional<std::vector<std::string>> missing;  ///< In lower case. An empty cell is missing regardless.
    std::string encoding;  ///< For the front end's decoder. Empty is UTF-8, or what a byte-order mark says.
    LetterCase letterCase = LetterCase::Guess;
    std::string textColumns;  ///< Those to read as categories, as columnList() takes them.
};

}  // namespace credence
