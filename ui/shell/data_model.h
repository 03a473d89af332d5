#pragma once

#include <QAbstractTableModel>

#include "ui/document/document.h"

namespace credence {

/// The open scene's rows, and one blank row that becomes a point once it is filled in.
class DataModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    DataModel(Document& document, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void follow();
    int dataRows() const { return data_ ? static_cast<int>(data_->size()) : 0; }
    const Column& column(int index) const { return data_->column(index); }

    Document& document_;
    std::shared_ptr<const Dataset> data_;
    std::map<int, double> draft_;  // the blank row's cells so far
};

}  // namespace credence
