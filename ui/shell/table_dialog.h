#pragma once

#include <QTableWidget>

#include "core/data/tables/table.h"
#include "ui/style/widgets.h"

namespace credence {

/// Previews a table and lets the user choose its columns. It can be accepted only with a choice that loads.
class TableDialog final : public CheckedDialog {
    Q_OBJECT

public:
    TableDialog(std::shared_ptr<const Table> table, DataSchema shape, QWidget* parent);

    const LoadedData& loaded() const { return loaded_; }

signals:
    void sheetChosen(const QString& name);

private:
    QComboBox* makeColumnMenu(const QString& name, bool takesText);
    void fillPreview();
    /// Spells out the inputs of `choice` if some are left out.
    std::vector<std::size_t> usedColumns(ColumnChoice& choice) const;
    void tryChoice();

    std::shared_ptr<const Table> table_;
    QTableWidget* preview_;
    DataSchema shape_;
    std::vector<QComboBox*> inputs_;
    std::set<std::string> leftOut_;  // where every other column is an input
    QComboBox* target_;

    LoadedData loaded_;
};

}  // namespace credence
