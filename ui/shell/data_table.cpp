#include "ui/shell/data_table.h"

#include <QClipboard>
#include <QHeaderView>

#include "core/data/tables/table.h"
#include "core/live/controls.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

/// The open scene's rows, and one blank row that becomes a point once it is filled in.
class DataModel final : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(credence::DataModel)

public:
    DataModel(Application& app, Document& document, QObject* parent)
        : QAbstractTableModel(parent), document_(document), app_(app), data_(document.scene().data) {
        connect(&document, &Document::changed, this, &DataModel::follow);
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return data_ && !parent.isValid() ? dataRows() + 1 : 0;
    }

    int columnCount(const QModelIndex& parent = {}) const override {
        return data_ && !parent.isValid() ? static_cast<int>(data_->inputs.size()) + 1 : 0;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
        }
        const bool blank = index.row() == dataRows();
        if ((role != Qt::DisplayRole && role != Qt::EditRole) || (blank && !draft_.contains(index.column()))) {
            return {};
        }
        if (blank) {
            return QString::fromStdString(column(index.column()).textOf(draft_.at(index.column())));
        }
        return QString::fromStdString(role == Qt::EditRole ? column(index.column()).textAt(index.row())
                                                           : cellTextAt(*data_, index.column(), index.row()));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole || !data_) {
            return {};
        }
        if (orientation == Qt::Horizontal) {
            return QString::fromStdString(column(section).name);
        }
        return section == dataRows() ? QString("+") : QString::number(section + 1);
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, app_.lesson.canEditData());
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const std::string text = value.toString().toStdString();
        double number = 0;
        if (trimmed(text).empty() || !document_.attempt([&] { number = typedValue(column(index.column()), text); })) {
            return false;
        }
        if (index.row() < dataRows()) {
            SetRow edit{static_cast<std::size_t>(index.row()), data_->row(index.row())};
            edit.cells[index.column()] = number;
            return app_.editData(edit);
        }
        draft_[index.column()] = number;
        if (std::ssize(draft_) < columnCount()) {
            return true;
        }
        const Numbers cells = transformed(std::exchange(draft_, {}), [&](const auto& entry) { return entry.second; });
        return app_.editData(AddRows{{cells}});
    }

private:
    void follow() {
        const std::shared_ptr<const Dataset> next = document_.scene().data;
        if (next == data_) {
            return;
        }
        if (!next || !data_ || next->inputs.size() != data_->inputs.size()) {
            beginResetModel();
            data_ = next;
            draft_.clear();
            endResetModel();
            return;
        }
        // Rows come and go at the end, where the view keeps its cursor and its place.
        const int before = dataRows();
        const auto after = static_cast<int>(next->size());
        if (after > before) {
            beginInsertRows({}, before + 1, after);
        }
        if (after < before) {
            beginRemoveRows({}, after + 1, before);
        }
        data_ = next;
        if (after > before) {
            endInsertRows();
        }
        if (after < before) {
            endRemoveRows();
        }
        emit dataChanged(index(0, 0), index(after, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        emit headerDataChanged(Qt::Vertical, 0, after);
    }

    int dataRows() const { return data_ ? static_cast<int>(data_->size()) : 0; }
    const Column& column(int index) const { return data_->column(index); }

    Document& document_;
    Application& app_;
    std::shared_ptr<const Dataset> data_;
    std::map<int, double> draft_;  // the blank row's cells so far
};

}  // namespace

DataTable::DataTable(Application& app, Document& document, QWidget* parent)
    : QTableView(parent), document_(document), app_(app) {
    setAccessibleName(tr("Data table"));
    setModel(new DataModel(app, document, this));
    setFixedWidth(216);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    horizontalHeader()->setFont(typeface(12));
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
        app_.editData(RemovePoints{selectedRows()});
    } else if (event->matches(QKeySequence::Copy)) {
        copyRows();
    } else if (event->matches(QKeySequence::Paste)) {
        document_.attempt([this] { pasteRows(); });
    } else {
        QTableView::keyPressEvent(event);
    }
}

void DataTable::copyRows() const {
    const Dataset& data = *document_.scene().data;
    std::string text;
    for (const std::size_t row : selectedRows()) {
        for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
            text += data.column(i).textAt(row) + (i < data.inputs.size() ? "\t" : "\n");
        }
    }
    QApplication::clipboard()->setText(QString::fromStdString(text));
}

void DataTable::pasteRows() {
    const Dataset& data = *document_.scene().data;
    const Table table = parseTable(QApplication::clipboard()->text().toStdString(), "the clipboard");
    const DataSchema shape = document_.lab().schema();
    const LoadedData pasted = shape.inputs && !shape.allowsTextTarget() && data.inputs.size() <= 1
                                  ? selectData(table, {}, shape)
                                  : appendRows(data.select({}), table);
    AddRows edit;
    for (std::size_t row = 0; row < pasted.data.size(); ++row) {
        edit.rows.push_back(pasted.data.row(row));
    }
    if (app_.editData(edit) && !pasted.warnings.empty()) {
        emit document_.noticed(QString::fromStdString(joined(pasted.warnings, " ")));
    }
}

}  // namespace credence
