#pragma once

#include <QTableWidget>

#include "core/live/table_import.h"
#include "ui/document/background.h"
#include "ui/shell/import_fields.h"
#include "ui/style/widgets.h"

namespace credence {

/// Shows a table's import: its first rows, the choice of its columns, and the fields that overrule how it is read.
class TableDialog final : public CheckedDialog {
    Q_OBJECT

public:
    TableDialog(TableSource source, TableReading first, const Lab& open, QWidget* parent);

    const TableImport& tableImport() const { return import_; }

private:
    void readAgain(const std::string& rule, const std::string& value);
    void fillPreview();
    void follow();

    TableSource source_;
    TypedRules typed_;
    TableImport import_;
    ImportFields* rules_;
    ImportFields* columnMenus_;
    QTableWidget* preview_;
    QLabel* hint_;
    QPushButton* useAll_;
    bool isReading_ = false;
    Background reading_;
};

}  // namespace credence
