#pragma once

#include "core/data/tables/table.h"
#include "core/engine/lab.h"
#include "core/live/views.h"

namespace credence {

/// A table as it reads under some rules, or else why it cannot be read.
struct TableReading {
    /// This takes as long as the table is large, so a front end does it off its own thread.
    TableReading(const TableSource& source, TypedRules typedRules);

    TypedRules rules;
    Table table;
    std::string fault;
};

/// The preview of a table, in which the user chooses its columns. It can be used only with a choice that loads.
class TableImport {
public:
    /// The table goes to the `open` lab if it suits that. Otherwise it goes to another, if `mayChangeLab` is set.
    TableImport(const Lab& open, bool mayChangeLab, TableReading reading);

    /// The same file, read again under other rules. The columns that the user chose stay chosen where they can.
    void reread(TableReading reading);
    /// `menu` is the name of one of the view's column menus.
    void choose(const std::string& menu, const std::string& column);
    void toggleInput(std::size_t column);
    void useOfferedInputs();

    const TableImportView& view() const { return view_; }
    const TypedRules& rules() const { return reading_.rules; }
    const Lab& lab() const { return *lab_; }
    const LoadedData& loaded() const { return loaded_; }

private:
    const Table& table() const { return reading_.table; }
    DataSchema shape() const { return lab_->data.value_or(schema::curve); }
    void chooseLab();
    std::vector<ImportField> columnMenus() const;
    ColumnChoice choiceInMenus() const;
    void applyToggles(ColumnChoice& choice) const;
    void showUsedColumns(const std::vector<std::size_t>& used);
    void load();
    void update();

    const Lab* open_;
    const Lab* lab_;
    bool mayChangeLab_;
    TableReading reading_;
    std::map<std::string, std::string> chosen_;  ///< What the user picked, by menu.
    std::set<std::size_t> toggled_;              ///< The columns that the user took in or left out.
    LoadedData loaded_;
    TableImportView view_;
};

/// The fields that overrule how a table is read, with what was typed in them.
std::vector<ImportField> ruleFields(const TypedRules& typed, const Table& table);

}  // namespace credence
