#pragma once

#include "core/data/tables/table.h"

namespace credence {

// Columns that look like numbers, but may be names: IDs such as 007, 1.10 or 102b, and levels such as 3+.

/// A factor with more levels than this keeps its cells' text only if that is needed to tell them apart.
inline constexpr std::size_t mostSpelledLevels = 100;

/// The cells of a numeric column, for Column::texts. There are none if its numbers serve as well.
std::vector<std::string> textsWorthKeeping(const Table& table, const TableColumn& column);

/// The cell that shows a numeric column to hold categories: an open level such as 3+, or digits such as 001 that
/// would be the same number as other digits. Empty if there is none.
std::string categoryAmongNumbers(const Table& table, const TableColumn& column);

/// As with 12 and 12.0, which pandas writes for a column of whole numbers that has a gap.
bool differsOnlyByPointZero(const std::string& a, const std::string& b);

/// Finds a factor's level by the number that its name stands for.
class LevelsByNumber {
public:
    explicit LevelsByNumber(const std::vector<std::string>& levels);

    /// The position of the only level with this text's number, if a double holds that number exactly enough.
    std::optional<std::size_t> find(const std::string& text) const;

private:
    std::multimap<double, std::size_t> positions_;
};

}  // namespace credence
