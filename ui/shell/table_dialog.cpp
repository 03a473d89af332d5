#include "ui/shell/table_dialog.h"

#include <QHeaderView>

#include "ui/style/to_qt.h"

namespace credence {

TableDialog::TableDialog(std::shared_ptr<const Table> table, DataSchema shape, QWidget* parent)
    : CheckedDialog(tr("Use These Columns"), parent),
      table_(std::move(table)),
      preview_(new QTableWidget(this)),
      shape_(shape) {
    setWindowTitle(tr("Open %1").arg(QString::fromStdString(table_->name)));
    resize(620, 480);
    fillPreview();

    verdict_->setMinimumHeight(36);

    const std::vector<std::size_t> defaults = chosenColumns(*table_, {}, shape);
    auto* choices = new QHBoxLayout;
    const auto addMenu = [&](const char* name, const QString& label, std::size_t column) {
        QComboBox* menu = named(name, makeColumnMenu(label, column == defaults.back() && shape.allowsTextTarget()));
        menu->setCurrentText(QString::fromStdString(table_->columns[column].name));
        connect(menu, &QComboBox::currentIndexChanged, this, &TableDialog::tryChoice);
        choices->addWidget(new QLabel(label, this));
        choices->addWidget(menu, 1);
        return menu;
    };
    for (std::size_t i = 0; i < shape.inputs.value_or(0); ++i) {
        inputs_.push_back(addMenu(i == 0 ? "input" : "input_2",
                                  shape.inputs == 1U ? tr("Input x") : tr("Input %1").arg(i + 1), defaults[i]));
    }
    if (!shape.inputs) {
        choices->addWidget(new QLabel(tr("Click a heading to leave that input out."), this), 1);
        connect(preview_->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int index) {
            if (leftOut_.erase(table_->columns[index].name) == 0) {
                leftOut_.insert(table_->columns[index].name);
            }
            tryChoice();
        });
    }
    target_ = addMenu("target", tr("Target y"), defaults.back());

    if (table_->allSheets.size() > 1) {
        QComboBox* sheets = named("sheet", new QComboBox(this));
        sheets->setAccessibleName(tr("Sheet"));
        sheets->setFixedHeight(28);
        for (const std::string& name : table_->allSheets) {
            sheets->addItem(QString::fromStdString(name));
        }
        sheets->setCurrentText(QString::fromStdString(table_->sheet));
        connect(sheets, &QComboBox::textActivated, this, &TableDialog::sheetChosen);
        choices->insertWidget(0, new QLabel(tr("Sheet"), this));
        choices->insertWidget(1, sheets, 1);
    }
    columnOf(this, {choices, {preview_, 1}, verdict_, buttons_}, 10, {16, 16, 16, 16});
    tryChoice();
    accept_->setFocus();
}

QComboBox* TableDialog::makeColumnMenu(const QString& name, bool takesText) {
    auto* menu = new QComboBox(this);
    menu->setAccessibleName(name);
    menu->setFixedHeight(28);
    menu->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const TableColumn& column : table_->columns) {
        if (column.isNumeric() || (takesText && column.type == ColumnType::Text)) {
            menu->addItem(QString::fromStdString(column.name));
        }
    }
    return menu;
}

void TableDialog::fillPreview() {
    preview_->setAccessibleName(tr("The table's first rows"));
    preview_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    preview_->setSelectionMode(QAbstractItemView::NoSelection);
    preview_->setTabKeyNavigation(false);
    preview_->setShowGrid(false);
    preview_->verticalHeader()->hide();
    preview_->verticalHeader()->setDefaultSectionSize(24);
    preview_->setColumnCount(static_cast<int>(table_->columns.size()));
    preview_->setRowCount(static_cast<int>(table_->columns.front().preview.size()));
    for (int index = 0; index < preview_->columnCount(); ++index) {
        const TableColumn& column = table_->columns[index];
        preview_->setHorizontalHeaderItem(index, new QTableWidgetItem(QString::fromStdString(column.name) + "\n" +
                                                                      translated(typeName(column.type))));
        for (int row = 0; row < preview_->rowCount(); ++row) {
            auto* item = new QTableWidgetItem(QString::fromStdString(column.preview[row]));
            item->setTextAlignment(Qt::AlignCenter);
            preview_->setItem(row, index, item);
        }
    }
    preview_->horizontalHeader()->setDefaultSectionSize(130);
    preview_->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    if (preview_->columnCount() <= 4) {
        preview_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    }
}

std::vector<std::size_t> TableDialog::usedColumns(ColumnChoice& choice) const {
    if (leftOut_.empty()) {
        return chosenColumns(*table_, choice, shape_);
    }
    for (const std::size_t index : chosenColumns(*table_, choice, shape_)) {
        const std::string& name = table_->columns[index].name;
        if (name != choice.target && !leftOut_.contains(name)) {
            choice.inputs.push_back(name);
        }
    }
    refuseIf(choice.inputs.empty(), "At least one input must stay.");
    return chosenColumns(*table_, choice, shape_);
}

void TableDialog::tryChoice() {
    ColumnChoice choice{.target = target_->currentText().toStdString()};
    for (const QComboBox* input : inputs_) {
        choice.inputs.push_back(input->currentText().toStdString());
    }
    check([&] {
        const std::vector<std::size_t> used = usedColumns(choice);
        for (int index = 0; index < preview_->columnCount(); ++index) {
            for (int row = 0; row < preview_->rowCount(); ++row) {
                preview_->item(row, index)
                    ->setBackground(
                        withAlpha(palette().color(QPalette::Highlight), std::ranges::count(used, index) > 0 ? 0.1 : 0));
            }
        }
        loaded_ = selectData(*table_, choice, shape_);
        return tr("%1, %2. %3")
            .arg(QString::fromStdString(counted(loaded_.data.size(), "row")), QString::fromStdString(table_->form()),
                 QString::fromStdString(joined(loaded_.warnings, " ")));
    });
}

}  // namespace credence
