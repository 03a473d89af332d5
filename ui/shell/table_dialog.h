#pragma once

#include <QDialog>
#include <set>

#include "core/io/table.h"

class QComboBox;
class QLabel;
class QTableWidget;

namespace credence {

/// Previews a table and lets the user choose its columns. It can be accepted only with a choice that loads.
class TableDialog final : public QDialog {
    Q_OBJECT

public:
    TableDialog(std::shared_ptr<const Table> table, DataShape shape, QWidget* parent);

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
    DataShape shape_;
    std::vector<QComboBox*> inputs_;
    std::set<std::string> leftOut_;  // where every other column is an input
    QComboBox* target_;
    QLabel* verdict_;
    QPushButton* accept_;
    LoadedData loaded_;
};

}  // namespace credence
