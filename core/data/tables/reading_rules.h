#pragma once

#include "core/data/tables/cell_value.h"

namespace credence {

/// Stands for runs of spaces and tabs.
inline constexpr char spaceSeparator = ' ';
/// Stands for a single column.
inline constexpr char noSeparator = '\x1f';
/// Stands for a workbook's own cells.
inline constexpr char sheetSeparator = '\x1e';

/// What the user has said about a table. Whatever is left open is worked out from the file.
struct ReadingRules {
    /// The flags' names, which are also the keys that parse() takes.
    static constexpr std::array names{"sheet", "header", "lines", "separator", "decimal", "missing"};

    /// From the values as typed. Throws InputError.
    static ReadingRules parse(const std::map<std::string, std::string>& typed);

    bool reads(std::size_t line) const {
        return (line >= firstLine && line <= lastLine.value_or(line)) || line == headerLine;
    }
    bool isMissing(std::string_view cell) const;

    std::string sheet;
    std::optional<std::size_t> headerLine;  ///< 0 for none.
    std::size_t firstLine = 1;
    std::optional<std::size_t> lastLine;  ///< If it is given, no row is left out for looking like a total or a note.
    std::optional<char> separator;
    std::optional<DecimalMark> decimal;
    std::optional<std::vector<std::string>> missing;  ///< In lower case. An empty cell is missing regardless.
};

}  // namespace credence
