#include "ui/shell/table_dialog.h"

#include <QHeaderView>

#include "ui/style/to_qt.h"

namespace credence {

TableDialog::TableDialog(TableSource source, TableReading first, const Lab& open, QWidget* parent)
    : CheckedDialog(tr("Use these columns"), parent),
      source_(std::move(source)),
      typed_(first.rules),
      import_(open, true, std::move(first)),
      rules_(new ImportFields(this)),
      columnMenus_(new ImportFields(this)),
      preview_(new QTableWidget(this)),
      hint_(paragraph("hint", this)),
      useAll_(named("use_all", new QPushButton(this))) {
    resize(720, 600);
    useAll_->setAutoDefault(false);
    useAll_->hide();
    buttons_->addButton(useAll_, QDialogButtonBox::ResetRole);

    verdict_->setMinimumHeight(36);
    hint_->setText(tr("Click a heading to leave that input out, or to take it in."));
    preview_->setAccessibleName(tr("The table's first rows"));
    preview_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    preview_->setSelectionMode(QAbstractItemView::NoSelection);
    preview_->setTabKeyNavigation(false);
    preview_->setShowGrid(false);
    preview_->verticalHeader()->hide();
    preview_->verticalHeader()->setDefaultSectionSize(24);
    preview_->horizontalHeader()->setDefaultSectionSize(130);
    preview_->horizontalHeader()->setTextElideMode(Qt::ElideRight);

    columnOf(this, {rules_, columnMenus_, hint_, {preview_, 1}, verdict_, buttons_}, 10, {16, 12, 16, 16});

    connect(rules_, &ImportFields::edited, this, &TableDialog::readAgain);
    connect(columnMenus_, &ImportFields::edited, this, [this](const std::string& menu, const std::string& column) {
        import_.choose(menu, column);
        follow();
    });
    connect(preview_->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int column) {
        import_.toggleInput(column);
        follow();
    });
    connect(useAll_, &QPushButton::clicked, this, [this] {
        import_.useOfferedInputs();
        follow();
        accept_->setFocus();
    });
    connect(&reading_, &Background::failed, this,
            [this](const QString& why) { check([&]() -> QString { throw InputError(why.toStdString()); }); });
    fillPreview();
    follow();
    accept_->setFocus();
}

void TableDialog::readAgain(const std::string& rule, const std::string& value) {
    typed_[rule] = value;
    if (value.empty()) {
        typed_.erase(rule);
    }
    isReading_ = true;
    follow();
    reading_.run([this, source = source_, rules = typed_]() -> Background::Finish {
        return [this, reading = std::make_shared<TableReading>(source, rules)] {
            isReading_ = false;
            import_.reread(std::move(*reading));
            fillPreview();
            follow();
        };
    });
}

void TableDialog::fillPreview() {
    const std::vector<ImportColumn>& columns = import_.view().columns;
    rules_->setFields(import_.view().rules);
    preview_->setColumnCount(static_cast<int>(columns.size()));
    preview_->setRowCount(columns.empty() ? 0 : static_cast<int>(columns.front().cells.size()));
    for (int index = 0; index < preview_->columnCount(); ++index) {
        const ImportColumn& column = columns[index];
        preview_->setHorizontalHeaderItem(
            index, new QTableWidgetItem(QString::fromStdString(column.name) + "\n" + translated(column.type)));
        for (int row = 0; row < preview_->rowCount(); ++row) {
            auto* item = new QTableWidgetItem(QString::fromStdString(column.cells[row]));
            item->setTextAlignment(Qt::AlignCenter);
            preview_->setItem(row, index, item);
        }
        preview_->setColumnWidth(index, std::clamp(preview_->horizontalHeader()->sectionSizeHint(index), 130, 260));
    }
    preview_->horizontalHeader()->setSectionResizeMode(preview_->columnCount() <= 4 ? QHeaderView::Stretch
                                                                                    : QHeaderView::Interactive);
}

void TableDialog::follow() {
    const TableImportView& view = import_.view();
    setWindowTitle(QString::fromStdString(view.title));
    columnMenus_->setFields(view.columnMenus);
    hint_->setVisible(std::ranges::any_of(view.columns, &ImportColumn::canBeToggled));
    for (int index = 0; index < preview_->columnCount(); ++index) {
        const QColor tint = withAlpha(palette().color(QPalette::Highlight), view.columns[index].isUsed ? 0.1 : 0);
        for (int row = 0; row < preview_->rowCount(); ++row) {
            preview_->item(row, index)->setBackground(tint);
        }
    }
    useAll_->setText(translated(view.offer));
    useAll_->setVisible(!isReading_ && !view.offer.empty());
    check([&] {
        refuseIf(!isReading_ && !view.canBeUsed, view.verdict);
        return isReading_ ? tr("Reading…") : QString::fromStdString(view.verdict);
    });
    accept_->setEnabled(!isReading_ && view.canBeUsed);
}

}  // namespace credence
