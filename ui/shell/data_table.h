#pragma once

#include <QTableView>

#include "core/live/application.h"
#include "ui/document/document.h"
#include "ui/style/qt.h"

namespace credence {

/// The data as a table: type to edit, Delete to remove rows, and copy and paste as text.
class DataTable final : public QTableView {
    Q_OBJECT

public:
    DataTable(Application& app, Document& document, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::set<std::size_t> selectedRows() const;
    void fitColumns();
    void copyRows() const;
    void pasteRows();

    Document& document_;
    Application& app_;
};

}  // namespace credence
