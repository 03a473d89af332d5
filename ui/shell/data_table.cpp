#include "ui/shell/data_table.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include "core/base/error.h"
#include "core/io/table.h"
#include "ui/shell/data_model.h"

namespace credence {

DataTable::DataTable(Document& document, QWidget* parent) : QTableView(parent), document_(document) {
    setAccessibleName(tr("Data table"));
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    setModel(new DataModel(document, this));
    setFixedWidth(216);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    horizontalHeader()->setDefaultSectionSize(84);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setHighlightSections(false);
    // Many columns scroll sideways.
    connect(model(), &QAbstractItemModel::modelReset, this, &DataTable::fitColumns);
    fitColumns();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(24);
    verticalHeader()->setHighlightSections(false);
}

void DataTable::fitColumns() {
    horizontalHeader()->setSectionResizeMode(model()->columnCount() > 3 ? QHeaderView::Interactive
                                                                        : QHeaderView::Stretch);
}

std::set<std::size_t> DataTable::selectedRows() const {
    std::set<std::size_t> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom() && row + 1 < model()->rowCount(); ++row) {
            rows.insert(row);
        }
    }
    return rows;
}

void DataTable::keyPressEvent(QKeyEvent* event) {
    if (!document_.scene().data) {
        return;
    }
    if (event->matches(QKeySequence::Delete) || event->key() == Qt::Key_Backspace) {
        document_.apply(RemovePoints{selectedRows()});
    } else if (event->matches(QKeySequence::Copy)) {
        copyRows();
    } else if (event->matches(QKeySequence::Paste)) {
        pasteRows();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void DataTable::copyRows() const {
    const Dataset& data = *document_.scene().data;
    std::string text;
    for (const std::size_t row : selectedRows()) {
        for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
            text += data.column(i).textOf(data.column(i).values[row]) + (i < data.inputs.size() ? "\t" : "\n");
        }
    }
    QApplication::clipboard()->setText(QString::fromStdString(text));
}

void DataTable::pasteRows() {
    try {
        const Dataset& data = *document_.scene().data;
        const Table table = parseTable(QApplication::clipboard()->text().toStdString(), "the clipboard");
        const DataShape shape = document_.lab().info().data;
        const LoadedData pasted = shape == DataShape::Values || shape == DataShape::Curve
                                      ? selectData(table, {}, shape)
                                      : appendRows(data.select({}), table);
        AddRows edit;
        for (std::size_t row = 0; row < pasted.data.size(); ++row) {
            edit.rows.push_back(pasted.data.row(row));
        }
        if (document_.apply(edit) && !pasted.warnings.empty()) {
            emit document_.noticed(QString::fromStdString(pasted.warnings.front()));
        }
    } catch (const Error& error) {
        emit document_.refused(QString::fromUtf8(error.what()));
    }
}

}  // namespace credence
