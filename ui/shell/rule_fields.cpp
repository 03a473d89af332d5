#include "ui/shell/rule_fields.h"

#include "ui/style/widgets.h"

namespace credence {

RuleFields::RuleFields(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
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
    sheet_ = addMenu("sheet", tr("Sheet"), {});
    follow({});
}

void RuleFields::add(const char* rule, const QString& label, const QString& help, QWidget* field) {
    const int column = grid_->count() / 2;
    QLabel* caption = plainLabel("", this, QPalette::PlaceholderText);
    caption->setText(label);
    caption->setBuddy(field);
    named(rule, sharingRow(field))->setAccessibleName(label);
    field->setToolTip(plainTip(help));
    field->setFixedHeight(28);
    grid_->addWidget(sharingRow(caption), 0, column);
    grid_->addWidget(field, 1, column);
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

ReadingRules RuleFields::rules() const {
    std::map<std::string, std::string> typed;
    for (const char* rule : ReadingRules::names) {
        const auto* menu = findChild<QComboBox*>(rule);
        const QString text =
            menu != nullptr ? menu->currentData().toString() : findChild<QLineEdit*>(rule)->text().trimmed();
        if (!text.isEmpty()) {
            typed[rule] = text.toStdString();
        }
    }
    return ReadingRules::parse(typed);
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
        if (QWidget* field = caption->buddy(); field == sheet_ || field == separator_) {
            const bool shown = field == sheet_ ? table.allSheets.size() > 1 : table.allSheets.empty();
            caption->setVisible(shown);
            field->setVisible(shown);
        }
    }
}

}  // namespace credence
