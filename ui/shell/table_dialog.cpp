#include "ui/shell/table_dialog.h"

#include <QHeaderView>

#include "ui/style/to_qt.h"

namespace credence {

TableDialog::TableDialog(TableSource source, const TypedRules& typed, const std::variant<Table, std::string>& first,
                         const Lab& open, QWidget* parent)
    : CheckedDialog(tr("Use These Columns"), parent),
      source_(std::move(source)),
      open_(open),
      lab_(&open),
      rules_(new RuleFields(typed, this)),
      preview_(new QTableWidget(this)),
      hint_(paragraph("hint", this)),
      useAll_(named("use_all", new QPushButton(this))) {
    setWindowTitle(tr("Open a Table"));
    resize(720, 600);
    useAll_->setAutoDefault(false);
    useAll_->hide();
    buttons_->addButton(useAll_, QDialogButtonBox::ResetRole);
    connect(useAll_, &QPushButton::clicked, this, &TableDialog::useOfferedInputs);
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

    QBoxLayout* choices = rowOf(nullptr, {}, 6);
    for (const char* name : {"input", "input_2", "target", "errors"}) {
        const auto& [label, menu] =
            menus_.emplace_back(plainLabel("", this), named(name, sharingRow(new QComboBox(this))));
        menu->setFixedHeight(28);
        connect(menu, &QComboBox::currentIndexChanged, this, &TableDialog::tryChoice);
        choices->addWidget(label);
        choices->addWidget(menu, 1);
    }
    connect(preview_->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int index) {
        if (hint_->isVisible() && toggled_.erase(index) == 0) {
            toggled_.insert(index);
        }
        tryChoice();
    });
    connect(rules_, &RuleFields::changed, this, &TableDialog::readAgain);
    connect(&reading_, &Background::failed, this, [this](const QString& why) { take(why.toStdString()); });
    columnOf(this, {rules_, choices, hint_, {preview_, 1}, verdict_, buttons_}, 10, {16, 12, 16, 16});
    take(first);
    accept_->setFocus();
}

void TableDialog::readAgain() {
    reading_.cancel();
    check([&] {
        reading_.run([this, source = source_, rules = ReadingRules::parse(rules_->typed())]() -> Background::Finish {
            return [this, table = source(rules)]() mutable { take(std::move(table)); };
        });
        return tr("Reading…");
    });
    accept_->setEnabled(false);
}

void TableDialog::take(std::variant<Table, std::string> reading) {
    const auto* fault = std::get_if<std::string>(&reading);
    table_ = fault != nullptr ? Table{} : std::get<Table>(std::move(reading));
    toggled_.clear();
    useAll_->hide();
    if (fault == nullptr) {
        setWindowTitle(tr("Open %1").arg(QString::fromStdString(table_.name)));
        rules_->follow(table_);
        lab_ = open_.data && canFill(table_, *open_.data) ? &open_ : &defaultLab(plainestSchema(table_));
    }
    fillPreview();
    offerColumns();
    fault != nullptr ? check([&]() -> QString { throw InputError(*fault); }) : tryChoice();
}

void TableDialog::offerColumns() {
    const DataSchema shape = lab_->data.value_or(schema::curve);
    const auto defaults = canFill(table_, shape) ? chosenColumns(table_, {}, shape) : std::vector<std::size_t>{};
    hint_->setVisible(!shape.inputs ||
                      (shape.moreInputs && (shape.settings ? table_.columns.size() : numericColumnCount(table_)) > 2));
    offerErrors(shape, defaults);
    for (std::size_t i = 0; i <= targetMenu; ++i) {
        const auto& [label, menu] = menus_[i];
        const bool target = i == targetMenu;
        const bool shown = target || i < shape.inputs.value_or(0);
        const QString chosen = menu->property("chosen").toString();
        const QSignalBlocker quiet(menu);
        label->setText(target ? tr("Target y") : shape.inputs == 1U ? tr("Input x") : tr("Input %1").arg(i + 1));
        menu->setAccessibleName(label->text());
        label->setVisible(shown);
        menu->setVisible(shown);
        menu->clear();
        for (const TableColumn& column : shown ? std::span(table_.columns) : std::span<TableColumn>()) {
            if (target ? canBeTarget(column, shape) : canBeInput(column, shape)) {
                menu->addItem(QString::fromStdString(column.name));
            }
        }
        if (shown && !defaults.empty()) {
            menu->setCurrentText(QString::fromStdString(table_.columns[target ? defaults.back() : defaults[i]].name));
        }
        menu->setCurrentText(chosen);
    }
}

void TableDialog::offerErrors(const DataSchema& shape, const std::vector<std::size_t>& defaults) {
    const auto& [label, menu] = menus_.back();
    const bool shown = shape.measured && numericColumnCount(table_) > 2;
    const QSignalBlocker quiet(menu);
    label->setText(tr("Error bars"));
    menu->setAccessibleName(label->text());
    label->setVisible(shown);
    menu->setVisible(shown);
    menu->clear();
    if (!shown) {
        return;
    }
    menu->addItem(tr("None"));
    for (const TableColumn& column : table_.columns) {
        if (column.type == ColumnType::Number) {
            menu->addItem(QString::fromStdString(column.name));
        }
    }
    if (const auto usual = defaults.empty() ? std::nullopt : errorsColumn(table_, {}, defaults)) {
        menu->setCurrentText(QString::fromStdString(table_.columns[*usual].name));
    }
    menu->setCurrentText(menu->property("chosen").toString());
}

void TableDialog::fillPreview() {
    preview_->setColumnCount(static_cast<int>(table_.columns.size()));
    preview_->setRowCount(table_.columns.empty() ? 0 : static_cast<int>(table_.columns.front().preview.size()));
    for (int index = 0; index < preview_->columnCount(); ++index) {
        const TableColumn& column = table_.columns[index];
        preview_->setHorizontalHeaderItem(index, new QTableWidgetItem(QString::fromStdString(column.name) + "\n" +
                                                                      translated(typeName(column.type))));
        for (int row = 0; row < preview_->rowCount(); ++row) {
            auto* item = new QTableWidgetItem(QString::fromStdString(column.preview[row]));
            item->setTextAlignment(Qt::AlignCenter);
            preview_->setItem(row, index, item);
        }
    }
    for (int index = 0; index < preview_->columnCount(); ++index) {
        preview_->setColumnWidth(index, std::clamp(preview_->horizontalHeader()->sectionSizeHint(index), 130, 260));
    }
    preview_->horizontalHeader()->setSectionResizeMode(preview_->columnCount() <= 4 ? QHeaderView::Stretch
                                                                                    : QHeaderView::Interactive);
}

std::vector<std::size_t> TableDialog::usedColumns(ColumnChoice& choice) const {
    const std::vector<std::size_t> usual = chosenColumns(table_, choice, lab_->schema());
    if (!toggled_.empty()) {
        choice.inputs.clear();
    }
    for (std::size_t index = 0; index < table_.columns.size() && !toggled_.empty(); ++index) {
        if (index != usual.back() && (std::ranges::count(usual, index) > 0) != toggled_.contains(index)) {
            choice.inputs.push_back(table_.columns[index].name);
        }
    }
    refuseIf(!toggled_.empty() && choice.inputs.empty(), "At least one input must stay.");
    return chosenColumns(table_, choice, lab_->schema());
}

void TableDialog::tryChoice() {
    if (auto* menu = qobject_cast<QComboBox*>(sender())) {
        menu->setProperty("chosen", menu->currentText());
    }
    ColumnChoice choice{.target = menus_[targetMenu].second->currentText().toStdString()};
    if (const QComboBox* errors = menus_.back().second; errors->count() > 0) {
        choice.errors = errors->currentIndex() > 0 ? errors->currentText().toStdString() : "";
    }
    // Until the user picks an input, the default stands, with its notices of what it leaves out.
    const auto inputMenus = std::span(menus_).first(targetMenu);
    const bool picked = std::ranges::any_of(inputMenus, [](const auto& entry) {
        return entry.second->count() > 0 && entry.second->property("chosen") == entry.second->currentText();
    });
    for (const auto& [label, menu] : inputMenus) {
        if (picked && menu->count() > 0) {
            choice.inputs.push_back(menu->currentText().toStdString());
        }
    }
    useAll_->hide();
    check([&] {
        chosenColumns(table_, {}, lab_->schema());
        showUsedColumns(usedColumns(choice));
        loaded_ = selectData(table_, choice, lab_->schema());
        const QString offer = lab_->schema().moreInputs ? tr("Use All %1 Inputs") : tr("Use All %1 Inputs in a GP");
        useAll_->setText(offer.arg(loaded_.offeredInputs.size()));
        useAll_->setVisible(!loaded_.offeredInputs.empty());
        return tr("%1, %2. %3")
            .arg(QString::fromStdString(counted(loaded_.data.size(), "row")), QString::fromStdString(table_.form()),
                 QString::fromStdString(joined(loaded_.warnings, " ")));
    });
}

void TableDialog::showUsedColumns(const std::vector<std::size_t>& used) {
    for (int index = 0; index < preview_->columnCount(); ++index) {
        const QColor tint =
            withAlpha(palette().color(QPalette::Highlight), std::ranges::count(used, index) > 0 ? 0.1 : 0);
        for (int row = 0; row < preview_->rowCount(); ++row) {
            preview_->item(row, index)->setBackground(tint);
        }
    }
    for (std::size_t i = 0; toggled_.empty() && i < targetMenu && i + 1 < used.size(); ++i) {
        const QSignalBlocker quiet(menus_[i].second);
        menus_[i].second->setCurrentText(QString::fromStdString(table_.columns[used[i]].name));
    }
}

void TableDialog::useOfferedInputs() {
    for (const std::string& name : loaded_.offeredInputs) {
        if (name != loaded_.data.inputs.front().name) {
            toggled_.insert(columnNamed(table_, name));
        }
    }
    if (!lab_->schema().moreInputs) {
        lab_ = &defaultLab(schema::curve);
        offerColumns();
    }
    tryChoice();
    accept_->setFocus();
}

}  // namespace credence
