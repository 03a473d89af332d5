#pragma once

#include <QTableWidget>

#include "core/engine/lab.h"
#include "ui/document/background.h"
#include "ui/shell/rule_fields.h"
#include "ui/style/widgets.h"

namespace credence {

/// Previews a table, and lets the user choose its columns and overrule how it is read. It can be accepted only with a
/// choice that loads.
class TableDialog final : public CheckedDialog {
    Q_OBJECT

public:
    /// `first` is the table as it reads under the `typed` rules, or else the fault. It goes to the `open` lab if it
    /// suits that.
    TableDialog(TableSource source, const TypedRules& typed, const std::variant<Table, std::string>& first,
                const Lab& open, QWidget* parent);

    const Lab& lab() const { return *lab_; }
    const LoadedData& loaded() const { return loaded_; }
    TypedRules typedRules() const { return rules_->typed(); }

private:
    void readAgain();
    void take(std::variant<Table, std::string> reading);
    void offerColumns();
    static constexpr std::size_t targetMenu = 2;  // after the inputs', and before that of the error bars

    void offerErrors(const DataSchema& shape, const std::vector<std::size_t>& defaults);
    void fillPreview();
    /// Spells out the inputs of `choice` if some were clicked.
    std::vector<std::size_t> usedColumns(ColumnChoice& choice) const;
    void tryChoice();
    void showUsedColumns(const std::vector<std::size_t>& used);
    void useOfferedInputs();

    TableSource source_;
    const Lab& open_;
    const Lab* lab_;
    Table table_;
    RuleFields* rules_;
    QTableWidget* preview_;
    QLabel* hint_;
    QPushButton* useAll_;
    std::vector<std::pair<QLabel*, QComboBox*>> menus_;  // for two inputs and the target
    std::set<std::size_t> toggled_;                      // where every other column is an input
    LoadedData loaded_;
    Background reading_;
};

}  // namespace credence
