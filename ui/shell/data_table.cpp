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
    setModel(new DataModel(document, this));
    setFixedWidth(216);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(24);
    verticalHeader()->setHighlightSections(false);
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
        for (const Column& input : data.inputs) {
            text += valueText(input.values[row]) + "\t";
        }
        text += valueText(data.y()[row]) + "\n";
    }
    QApplication::clipboard()->setText(QString::fromStdString(text));
}

void DataTable::pasteRows() {
    try {
        const std::size_t inputs = document_.scene().data->inputs.size();
        const LoadedData pasted =
            selectData(parseTable(QApplication::clipboard()->text().toStdString(), "the clipboard"), {}, inputs);
        AddPoints edit;
        for (std::size_t row = 0; row < pasted.data.size(); ++row) {
            edit.points.push_back({inputs > 0 ? pasted.data.x()[row] : 0, pasted.data.y()[row]});
        }
        if (document_.apply(edit) && !pasted.warnings.empty()) {
            emit document_.noticed(QString::fromStdString(pasted.warnings.front()));
        }
    } catch (const Error& error) {
        emit document_.refused(QString::fromUtf8(error.what()));
    }
}

}  // namespace credence
