#include "ui/shell/data_model.h"

#include "core/base/text.h"

namespace credence {

DataModel::DataModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document), data_(document.scene().data) {
    connect(&document, &Document::changed, this, &DataModel::follow);
}

int DataModel::rowCount(const QModelIndex& parent) const {
    return data_ && !parent.isValid() ? dataRows() + 1 : 0;
}

int DataModel::columnCount(const QModelIndex& parent) const {
    return data_ && !parent.isValid() ? static_cast<int>(data_->inputs.size()) + 1 : 0;
}

void DataModel::follow() {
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

QVariant DataModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    const bool blank = index.row() == dataRows();
    if ((role != Qt::DisplayRole && role != Qt::EditRole) || (blank && !draft_.contains(index.column()))) {
        return {};
    }
    const double value = blank ? draft_.at(index.column()) : column(index.column()).values[index.row()];
    if (role == Qt::EditRole || column(index.column()).isText() || data_->inputs.size() > 2) {
        return QString::fromStdString(column(index.column()).textOf(value));
    }
    const Interval frame = index.column() == 0 && !data_->inputs.empty() ? data_->frame.x : data_->frame.y;
    return QString::fromStdString(formatToResolution(value, value == std::floor(value) ? 1 : frame.span() / 1000));
}

QVariant DataModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || !data_) {
        return {};
    }
    if (orientation == Qt::Horizontal) {
        return QString::fromStdString(column(section).name);
    }
    return section == dataRows() ? QString("+") : QString::number(section + 1);
}

Qt::ItemFlags DataModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
}

bool DataModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const std::string text = value.toString().toStdString();
    const std::vector<std::string>& labels = column(index.column()).labels;
    const auto label = std::ranges::find(labels, asciiLower(trimmed(text)), asciiLower);
    const std::optional<double> number = labels.empty()          ? parseTypedNumber(text)
                                         : label == labels.end() ? std::nullopt
                                                                 : std::optional<double>(label - labels.begin());
    if (!number) {
        if (!trimmed(text).empty()) {
            emit document_.refused(labels.empty()
                                       ? tr("%1 is not a number.").arg(QString::fromStdString(inQuotes(text)))
                                       : QString::fromStdString(unknownName("label", text, labels)));
        }
        return false;
    }
    if (index.row() < dataRows()) {
        SetRow edit{static_cast<std::size_t>(index.row()), data_->row(index.row())};
        edit.cells[index.column()] = *number;
        return document_.apply(edit);
    }
    draft_[index.column()] = *number;
    if (std::ssize(draft_) < columnCount()) {
        return true;
    }
    Numbers cells;
    for (const auto& entry : std::exchange(draft_, {})) {
        cells.push_back(entry.second);
    }
    return document_.apply(AddRows{{cells}});
}

}  // namespace credence
