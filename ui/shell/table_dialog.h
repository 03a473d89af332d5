#pragma once

#include <QDialog>

#include "core/io/table.h"

class QComboBox;
class QLabel;
class QTableWidget;

namespace credence {

/// Previews a table and lets the user choose its columns. It can be accepted only with a choice that loads.
class TableDialog final : public QDialog {
    Q_OBJECT

public:
    TableDialog(std::shared_ptr<const Table> table, bool needsInput, QWidget* parent);

    const LoadedData& loaded() const { return loaded_; }

private:
    QComboBox* makeColumnMenu(const QString& name);
    void fillPreview();
    void tryChoice();

    std::shared_ptr<const Table> table_;
    QTableWidget* preview_;
    QComboBox* input_ = nullptr;
    QComboBox* target_;
    QLabel* verdict_;
    QPushButton* accept_;
    LoadedData loaded_;
};

}  // namespace credence
