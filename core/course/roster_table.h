#pragma once

#include "core/base/basics.h"

namespace credence {

/// A gradebook's CSV export. It is written back with every row and column, so that its platform can import it.
class RosterTable {
public:
    /// What identifies a student, in the order in which it is tried.
    enum class Key { Id, Email, UserName, FullName };
    static constexpr std::array keys{Key::Id, Key::Email, Key::UserName, Key::FullName};

    /// Throws InputError if no column identifies the students.
    explicit RosterTable(std::string_view text);

    /// Of the students, without the header and the rows that Canvas puts under it.
    const std::vector<std::size_t>& studentRows() const { return studentRows_; }
    /// The rows that have what was typed as that key.
    std::vector<std::size_t> rowsWith(Key key, const std::string& typed) const;
    /// The row's name, or else whatever identifies it.
    std::string nameAt(std::size_t row) const;

    /// The column of that title, in any letter case and as a platform decorates it. It is added if there is none.
    std::size_t columnFor(const std::string& title, double mostPoints);
    void setPoints(std::size_t row, std::size_t column, double points);
    std::size_t columnCount() const { return rows_[header_].size(); }
    const std::string& heading(std::size_t column) const { return rows_[header_][column]; }
    std::string toCsv() const;

private:
    std::vector<std::string> cellsUnder(std::size_t row, const char* headings) const;
    std::vector<std::string> keysAt(std::size_t row, Key key) const;

    char separator_;
    bool hasDecimalCommas_ = false;
    std::vector<std::vector<std::string>> rows_;
    std::size_t header_ = 0;
    std::vector<std::string> headings_;  // in the form that is compared
    std::vector<std::size_t> studentRows_;
    std::map<std::pair<Key, std::string>, std::vector<std::size_t>> index_;
};

}  // namespace credence
