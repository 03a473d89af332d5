#include "ui/shell/import_fields.h"

#include "ui/style/widgets.h"

namespace credence {

ImportFields::ImportFields(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(2);
}

ImportFields::Shown ImportFields::add(const ImportField& field) {
    QWidget* editor = nullptr;
    if (field.isMenu) {
        auto* menu = new QComboBox(this);
        connect(menu, &QComboBox::currentIndexChanged, this,
                [this, menu, name = field.name] { emit edited(name, menu->currentData().toString().toStdString()); });
        editor = menu;
    } else {
        auto* line = new QLineEdit(QString::fromStdString(field.value), this);
        connect(line, &QLineEdit::textEdited, this,
                [this, name = field.name](const QString& text) { emit edited(name, text.trimmed().toStdString()); });
        editor = line;
    }
    named(field.name, sharingRow(editor))->setToolTip(plainTip(translated(field.help)));
    editor->setFixedHeight(28);
    QLabel* caption = sharingRow(plainLabel("", this, QPalette::PlaceholderText));
    caption->setBuddy(editor);

    constexpr int fieldsInRow = 5;
    const auto [row, column] = std::div(static_cast<int>(shown_.size()), fieldsInRow);
    grid_->addWidget(caption, 2 * row, column);
    grid_->addWidget(editor, 2 * row + 1, column);
    return {.caption = caption, .editor = editor};
}

void ImportFields::setFields(const std::vector<ImportField>& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const ImportField& field = fields[i];
        if (i == shown_.size()) {
            shown_.push_back(add(field));
        }
        auto& [caption, editor, choices] = shown_[i];
        caption->setText(translated(field.label));
        editor->setAccessibleName(caption->text());
        caption->setVisible(field.isShown);
        editor->setVisible(field.isShown);

        auto* menu = qobject_cast<QComboBox*>(editor);
        if (menu == nullptr) {
            qobject_cast<QLineEdit*>(editor)->setPlaceholderText(translated(field.placeholder));
            continue;
        }
        const QSignalBlocker quiet(menu);
        if (std::exchange(choices, field.choices) != field.choices) {
            menu->clear();
            for (const MenuChoice& choice : field.choices) {
                menu->addItem(QString::fromStdString(choice.label), QString::fromStdString(choice.value));
            }
        }
        menu->setCurrentIndex(menu->findData(QString::fromStdString(field.value)));
    }
}

}  // namespace credence
