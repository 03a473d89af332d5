#pragma once

#include <QTableView>

#include "ui/document/document.h"
#include "ui/style/qt.h"

namespace credence {

/// The data as a table: type to edit, Delete to remove rows, and copy and paste as text.
class DataTable final : public QTableView {
    Q_OBJECT

public:
    /// While `canEdit` is false, the rows can only be read and copied.
    DataTable(Document& document, const std::function<bool()>& canEdit, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::set<std::size_t> selectedRows() const;
    void fitColumns();
    void copyRows() const;
    void pasteRows();

    Document& document_;
    std::function<bool()> canEdit_;
};

}  // namespace credence
