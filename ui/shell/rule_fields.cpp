#include "ui/shell/rule_fields.h"

#include "ui/style/widgets.h"

namespace credence {

RuleFields::RuleFields(const TypedRules& typed, QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(2);
    header_ = addText("header", tr("Header line"), tr("The line that holds the names; 0 if none does."), tr("Guessed"));
    addText("lines", tr("Lines"),
            tr("The lines to read, as in 5:40 or 5:. None of them is then taken for a total or a note."), tr("All"));
    separator_ = addMenu("separator", tr("Separator"),
                         {{tr("Guessed"), ""},
                          {tr("Comma"), ","},
                          {tr("Semicolon"), ";"},
                          {tr("Tab"), "tab"},
                          {tr("Spaces"), "space"},
                          {tr("Bar"), "|"},
                          {tr("None"), "none"}});
    addMenu("decimal", tr("Decimal mark"), {{tr("Guessed"), ""}, {tr("Point"), "."}, {tr("Comma"), ","}});
    addText("missing", tr("Missing"),
            tr("The codes for a missing value, as in -999,NA. A lone comma means that only empty cells are missing."),
            tr("NA, ?, …"));
    encoding_ =
        addText("encoding", tr("Encoding"), tr("The file's encoding, as in windows-1252 or shift_jis."), "UTF-8");
    addMenu("case", tr("Letter case"), {{tr("Guessed"), ""}, {tr("Keep: a ≠ A"), "keep"}, {tr("Fold: a = A"), "fold"}});
    addText("text", tr("Text columns"), tr("The columns to read as categories, separated by commas."), tr("Guessed"));
    sheet_ = addMenu("sheet", tr("Sheet"), {});
    follow({});
    for (const auto& [rule, text] : typed) {
        const QString value = QString::fromStdString(text);
        if (auto* menu = findChild<QComboBox*>(rule.c_str())) {
            if (menu->findData(value) < 0) {
                menu->addItem(value, value);
            }
            menu->setCurrentIndex(menu->findData(value));
        } else {
            findChild<QLineEdit*>(rule.c_str())->setText(rule == "missing" && value.isEmpty() ? "," : value);
        }
    }
}

void RuleFields::add(const char* rule, const QString& label, const QString& help, QWidget* field) {
    constexpr int fieldsInRow = 5;
    const int column = grid_->count() / 2 % fieldsInRow;
    const int row = grid_->count() / 2 / fieldsInRow * 2;
    QLabel* caption = plainLabel("", this, QPalette::PlaceholderText);
    caption->setText(label);
    caption->setBuddy(field);
    named(rule, sharingRow(field))->setAccessibleName(label);
    field->setToolTip(plainTip(help));
    field->setFixedHeight(28);
    grid_->addWidget(sharingRow(caption), row, column);
    grid_->addWidget(field, row + 1, column);
}

QLineEdit* RuleFields::addText(const char* rule, const QString& label, const QString& help, const QString& hint) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(hint);
    add(rule, label, help, field);
    connect(field, &QLineEdit::textEdited, this, &RuleFields::changed);
    return field;
}

QComboBox* RuleFields::addMenu(const char* rule, const QString& label,
                               const std::vector<std::pair<QString, QString>>& choices) {
    auto* menu = new QComboBox;
    for (const auto& [text, value] : choices) {
        menu->addItem(text, value);
    }
    add(rule, label, {}, menu);
    connect(menu, &QComboBox::activated, this, &RuleFields::changed);
    return menu;
}

TypedRules RuleFields::typed() const {
    TypedRules typed;
    for (const char* rule : ReadingRules::names) {
        const auto* menu = findChild<QComboBox*>(rule);
        const QString text =
            menu != nullptr ? menu->currentData().toString() : findChild<QLineEdit*>(rule)->text().trimmed();
        if (!text.isEmpty()) {
            typed[rule] = text.toStdString();
        }
    }
    return typed;
}

void RuleFields::follow(const Table& table) {
    if (!table.columns.empty()) {
        header_->setPlaceholderText(QString::number(table.headerLine));
    }
    sheet_->clear();
    for (const std::string& name : table.allSheets) {
        sheet_->addItem(QString::fromStdString(name), QString::fromStdString(name));
    }
    sheet_->setCurrentText(QString::fromStdString(table.sheet));
    for (QLabel* caption : findChildren<QLabel*>(Qt::FindDirectChildrenOnly)) {
        if (QWidget* field = caption->buddy(); field == sheet_ || field == separator_ || field == encoding_) {
            const bool shown = field == sheet_ ? table.allSheets.size() > 1 : table.allSheets.empty();
            caption->setVisible(shown);
            field->setVisible(shown);
        }
    }
}

}  // namespace credence
