#include "ui/lesson/field_widgets.h"

#include <QFileDialog>
#include <QMimeData>

#include "ui/lesson/editor_text.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"
#include "ui/system/files.h"
#include "ui/system/lesson_assets.h"

namespace credence {
namespace {

using EditField = std::function<void(const Json&)>;

/// Nothing, and a message in the status line, if the file cannot be used.
std::optional<std::string> markdownForFile(const QString& path, Application& app) {
    try {
        return app.draft->markdownFor(
            {.name = fileNameOf(path.toStdString()), .data = lessonImageFrom(path.toStdString())});
    } catch (const InputError& error) {
        app.say(error.what(), true);
        return std::nullopt;
    }
}

QWidget* imageButtonFor(EditorText* text, Application& app) {
    text->markdownFor = [&app](const QMimeData& pasted) -> std::optional<std::string> {
        if (pasted.hasUrls() && pasted.urls().front().isLocalFile()) {
            return markdownForFile(pasted.urls().front().toLocalFile(), app);
        }
        const auto image = pasted.imageData().value<QImage>();
        return image.isNull()
                   ? std::nullopt
                   : std::optional(app.draft->markdownFor({.name = "pasted.png", .data = lessonImageOf(image, "png")}));
    };
    QToolButton* button = named("add_picture", new QToolButton);
    button->setText(EditorText::tr("Insert an image…"));
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, text, [text, &app] {
        auto* dialog = oneOff<QFileDialog>(text, EditorText::tr("Insert an Image"), QString(),
                                           EditorText::tr("Images (*.png *.jpg *.jpeg)"));
        dialog->setFileMode(QFileDialog::ExistingFile);
        QObject::connect(dialog, &QFileDialog::fileSelected, text, [text, &app](const QString& path) {
            if (const auto markdown = markdownForFile(path, app)) {
                text->insertParagraph(*markdown);
            }
        });
        dialog->open();
    });
    return button;
}

FieldWidget textWidgetFor(const EditorField& field, const EditField& edit, Application& app) {
    auto* text = new EditorText(field.hint, field.lines, nullptr);
    text->offersFor = [&app, id = field.id](const std::string& before) { return app.draft->offersIn(id, before); };
    QObject::connect(text, &EditorText::edited, text, [=] { edit(text->toPlainText().toStdString()); });
    return {text, [text](const EditorField& now, bool refills) {
                if (refills) {
                    text->setText(now.text);
                }
            }};
}

FieldWidget switchWidgetFor(const EditorField& field, const EditField& edit) {
    auto* box = new QCheckBox(translated(field.label));
    QObject::connect(box, &QCheckBox::clicked, box, [edit](bool on) { edit(on); });
    return {box, [box](const EditorField& now, bool /*refills*/) { box->setChecked(now.isOn); }};
}

FieldWidget menuWidgetFor(const EditorField& field, const EditField& edit) {
    auto* menu = new QComboBox;
    menu->setFixedHeight(26);
    for (const MenuChoice& choice : field.choices) {
        menu->addItem(translated(choice.label), QString::fromStdString(choice.value));
    }
    QObject::connect(menu, &QComboBox::activated, menu, [=] { edit(menu->currentData().toString().toStdString()); });
    return {menu, [menu](const EditorField& now, bool /*refills*/) {
                menu->setCurrentIndex(menu->findData(QString::fromStdString(now.text)));
            }};
}

/// The names stay in the order in which they were ticked.
FieldWidget checklistWidgetFor(const EditField& edit) {
    auto* list = new QListWidget;
    list->setFixedHeight(132);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto shown = std::make_shared<EditorField>();
    QObject::connect(list, &QListWidget::itemChanged, list, [=](const QListWidgetItem* item) {
        std::vector<std::string> ticked = shown->ticked;
        const std::string name = shown->choices.at(list->row(item)).value;
        if (std::erase(ticked, name) == 0) {
            ticked.push_back(name);
        }
        edit(ticked);
    });
    return {list, [=](const EditorField& now, bool /*refills*/) {
                const QSignalBlocker quiet(list);
                if (std::exchange(*shown, now).choices != now.choices) {
                    list->clear();
                }
                for (int row = 0; row < std::ssize(now.choices); ++row) {
                    QListWidgetItem* item = row < list->count()
                                                ? list->item(row)
                                                : new QListWidgetItem(translated(now.choices[row].label), list);
                    item->setCheckState(std::ranges::count(now.ticked, now.choices[row].value) > 0 ? Qt::Checked
                                                                                                   : Qt::Unchecked);
                }
            }};
}

/// Keeps one blank row at its end.
class RowFields final : public QWidget {
public:
    RowFields(std::vector<std::string> hints, EditField edit) : hints_(std::move(hints)), edit_(std::move(edit)) {
        columnOf(this, {}, 8);
    }

    void setRows(const std::vector<std::vector<std::string>>& rows) {
        cells_.clear();
        qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
        for (const std::vector<std::string>& row : rows) {
            addRow(row);
        }
        addRow({});
    }

private:
    void addRow(std::vector<std::string> texts) {
        texts.resize(hints_.size());
        auto* row = new QWidget(this);
        QLabel* number = plainLabel("", row, QPalette::PlaceholderText);
        number->setNum(static_cast<int>(cells_.size()) + 1);
        number->setAlignment(Qt::AlignTop);
        QBoxLayout* lines = columnOf(nullptr, {}, 2);
        rowOf(row, {number, {lines, 1}}, 4);
        QWidget* previous = cells_.empty() ? nullptr : cells_.back().back();
        std::vector<EditorText*>& cells = cells_.emplace_back();
        for (const std::string& hint : hints_) {
            EditorText* cell =
                named(fmt::format("{}_{}", cells_.size(), cells.size() + 1), new EditorText(hint, 1, row));
            cell->setText(texts[cells.size()]);
            cell->setAccessibleName(translated(hint) + " " + number->text());
            if (previous != nullptr) {
                setTabOrder(previous, cell);
            }
            lines->addWidget(previous = cells.emplace_back(cell));
            connect(cell, &EditorText::edited, this, [this, count = cells_.size()] { announce(count); });
        }
        layout()->addWidget(row);
    }

    void announce(std::size_t editedRows) {
        if (editedRows == cells_.size()) {
            addRow({});
        }
        edit_(transformed(cells_, [](const auto& row) {
            return transformed(row, [](const EditorText* cell) { return cell->toPlainText().toStdString(); });
        }));
    }

    std::vector<std::string> hints_;
    EditField edit_;
    std::vector<std::vector<EditorText*>> cells_;
};

FieldWidget rowsWidgetFor(const EditorField& field, const EditField& edit) {
    auto* rows = new RowFields(field.columns, edit);
    return {rows, [rows](const EditorField& now, bool refills) {
                if (refills) {
                    rows->setRows(now.rows);
                }
            }};
}

FieldWidget bareWidgetFor(const EditorField& field, Application& app) {
    const EditField edit = [&app, id = field.id](const Json& value) { app.draft->setField(id, value); };
    switch (field.kind) {
        case EditorField::Kind::Switch:
            return switchWidgetFor(field, edit);
        case EditorField::Kind::Menu:
            return menuWidgetFor(field, edit);
        case EditorField::Kind::Checklist:
            return checklistWidgetFor(edit);
        case EditorField::Kind::Rows:
            return rowsWidgetFor(field, edit);
        default:
            return textWidgetFor(field, edit, app);
    }
}

}  // namespace

FieldWidget makeFieldWidget(const EditorField& field, Application& app, QWidget* parent) {
    const FieldWidget bare = bareWidgetFor(field, app);
    named(field.id, bare.widget)->setAccessibleName(translated(field.label));
    auto* whole = new QWidget(parent);
    QLabel* heading = plainLabel("", whole, QPalette::PlaceholderText);
    heading->setText(translated(field.label).toUpper());
    heading->setFont(headingTypeface());
    heading->setVisible(field.kind != EditorField::Kind::Switch);
    QBoxLayout* column = columnOf(whole, {heading, bare.widget}, 3, {0, 8, 0, 0});
    if (field.takesImages) {
        column->addWidget(imageButtonFor(qobject_cast<EditorText*>(bare.widget), app), 0, Qt::AlignRight);
    }
    return {whole, bare.show};
}

}  // namespace credence
