#include "ui/lesson/editor_form.h"

#include <QCheckBox>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPointer>
#include <QScopedValueRollback>

#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

void fillChecklist(QListWidget& list, const EditorForm::Checkables& items, const std::vector<std::string>& checked) {
    while (list.count() > std::ssize(items)) {
        delete list.takeItem(list.count() - 1);
    }
    for (int row = 0; row < std::ssize(items); ++row) {
        QListWidgetItem* item = row < list.count() ? list.item(row) : new QListWidgetItem(&list);
        item->setText(items[row].second);
        item->setData(Qt::UserRole, QString::fromStdString(items[row].first));
        item->setToolTip(plainTip(QString::fromStdString(items[row].first)));
        item->setCheckState(std::ranges::count(checked, items[row].first) > 0 ? Qt::Checked : Qt::Unchecked);
    }
}

/// Keeps one blank row at its end. Blank rows are no part of its value.
class RowFields final : public QWidget {
public:
    RowFields(QStringList hints, std::function<void()> edited) : hints_(std::move(hints)), edited_(std::move(edited)) {
        columnOf(this, {}, 8);
    }

    EditorForm::Rows rows() const {
        const auto typed = transformed(fields_, [](const auto& row) {
            return transformed(row, [](const QLineEdit* field) { return field->text().trimmed().toStdString(); });
        });
        return filtered(typed, [](const std::vector<std::string>& row) { return !joined(row, "").empty(); });
    }

    void setRows(const EditorForm::Rows& wanted) {
        if (wanted == rows() && !fields_.empty()) {
            return;
        }
        fields_.clear();
        qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
        for (const std::vector<std::string>& row : wanted) {
            addRow(row);
        }
        addRow({});
    }

private:
    void addRow(const std::vector<std::string>& texts) {
        auto* row = new QWidget(this);
        QLabel* number = plainLabel("", row, QPalette::PlaceholderText);
        number->setNum(static_cast<int>(fields_.size()) + 1);
        number->setAlignment(Qt::AlignTop);
        QBoxLayout* lines = columnOf(nullptr, {}, 2);
        rowOf(row, {number, {lines, 1}}, 4);
        std::vector<QLineEdit*>& fields = fields_.emplace_back();
        for (const QString& hint : hints_) {
            QLineEdit* field = named(
                fmt::format("{}_{}", fields_.size(), fields.size() + 1),
                new QLineEdit(QString::fromStdString(fields.size() < texts.size() ? texts[fields.size()] : ""), row));
            field->setPlaceholderText(hint);
            field->setAccessibleName(hint + " " + number->text());
            field->setCursorPosition(0);
            field->setFixedHeight(24);
            if (last_ != nullptr) {
                setTabOrder(last_, field);
            }
            lines->addWidget(last_ = fields.emplace_back(field));
            connect(field, &QLineEdit::textEdited, this, [this, count = fields_.size()] {
                if (count == fields_.size()) {
                    addRow({});
                }
                edited_();
            });
        }
        layout()->addWidget(row);
    }

    QStringList hints_;
    std::function<void()> edited_;
    std::vector<std::vector<QLineEdit*>> fields_;
    QPointer<QLineEdit> last_;
};

}  // namespace

EditorForm::EditorForm(Draft& draft, QWidget* parent)
    : QWidget(parent), draft_(draft), column_(columnOf(this, {}, 3)) {}

void EditorForm::addField(const QString& label, QWidget* field, std::function<void(Lesson&, LessonStep&)> show) {
    QWidgetList widgets{field};
    if (!label.isEmpty()) {
        QLabel* heading = plainLabel("", this, QPalette::PlaceholderText);
        heading->setText(label.toUpper());
        heading->setFont(headingTypeface());
        heading->setContentsMargins(0, 6, 0, 0);
        field->setAccessibleName(label);
        widgets.prepend(heading);
    }
    for (QWidget* widget : widgets) {
        column_->addWidget(widget);
    }
    fields_.push_back({widgets, test_, std::move(show)});
}

void EditorForm::edit(const QString& field, const std::function<void(Lesson&, LessonStep&)>& change) {
    if (!following_ && draft_.step() != nullptr) {
        const QScopedValueRollback editing(editing_, true);
        draft_.change(field, [&](Lesson& lesson) { change(lesson, lesson.steps[draft_.index()]); });
    }
}

QPlainTextEdit* EditorForm::addText(const char* name, const QString& label, const QString& hint, int lines,
                                    const Access<std::string>& part) {
    QPlainTextEdit* field = named(name, new QPlainTextEdit);
    field->setPlaceholderText(hint);
    field->setToolTip(plainTip(hint));
    field->setTabChangesFocus(true);
    field->setFixedHeight(lines * fontMetrics().lineSpacing() + 14);
    const auto typed = [field] { return field->toPlainText().trimmed().toStdString(); };
    addField(label, field, [=](Lesson& lesson, LessonStep& step) {
        if (typed() != part(lesson, step)) {
            field->setPlainText(QString::fromStdString(part(lesson, step)));
        }
    });
    connect(field, &QPlainTextEdit::textChanged, this,
            [=, this] { edit(name, [&](Lesson& lesson, LessonStep& step) { part(lesson, step) = typed(); }); });
    return field;
}

void EditorForm::addAmount(const char* name, const QString& label, const Access<double>& part) {
    QLineEdit* field = named(name, new QLineEdit);
    field->setFixedHeight(26);
    addField(label, field, [=, this](Lesson& lesson, LessonStep& step) {
        if (afresh_) {
            field->setText(QString::fromStdString(valueText(part(lesson, step))));
        }
    });
    connect(field, &QLineEdit::textEdited, this, [=, this](const QString& text) {
        const auto number = parseTypedNumber(text.toStdString());
        if (!Interval{0, largestValue}.contains(number.value_or(-1))) {
            return emit draft_.refused(tr("%1 must be 0 or a positive number.").arg(label));
        }
        edit(name, [&](Lesson& lesson, LessonStep& step) { part(lesson, step) = *number; });
    });
}

void EditorForm::addSwitch(const char* name, const QString& label, const Access<bool>& part) {
    QCheckBox* box = named(name, new QCheckBox(label));
    addField({}, box, [=](Lesson& lesson, LessonStep& step) { box->setChecked(part(lesson, step)); });
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool on) { edit({}, [&](Lesson& lesson, LessonStep& step) { part(lesson, step) = on; }); });
}

void EditorForm::addChecklist(const char* name, const QString& label, const std::function<Checkables()>& offered,
                              const Access<std::vector<std::string>>& part) {
    QListWidget* list = named(name, new QListWidget);
    list->setFixedHeight(112);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addField(label, list, [=, this](Lesson& lesson, LessonStep& step) {
        if (!editing_) {
            fillChecklist(*list, offered(), part(lesson, step));
        }
    });
    connect(list, &QListWidget::itemChanged, this, [=, this](const QListWidgetItem* item) {
        edit({}, [&](Lesson& lesson, LessonStep& step) {
            const std::string chosen = item->data(Qt::UserRole).toString().toStdString();
            std::erase(part(lesson, step), chosen);
            if (item->checkState() == Qt::Checked) {
                part(lesson, step).push_back(chosen);
            }
        });
    });
}

void EditorForm::addRows(const char* name, const QString& label, const QStringList& hints,
                         const std::function<Rows(const Lesson&, const LessonStep&)>& read,
                         const std::function<void(Lesson&, LessonStep&, const Rows&)>& write) {
    const auto place = std::make_shared<RowFields*>();
    RowFields* rows = *place =
        named(name, new RowFields(hints, [=, this] {
                  edit(name, [&](Lesson& lesson, LessonStep& step) { write(lesson, step, (*place)->rows()); });
              }));
    addField(label, rows, [=, this](Lesson& lesson, LessonStep& step) {
        if (afresh_) {
            rows->setRows(read(lesson, step));
        }
    });
}

void EditorForm::follow(bool afresh) {
    afresh_ = afresh;
    const QScopedValueRollback following(following_, true);
    const Lesson& whole = draft_.lesson();
    Lesson lesson{.title = whole.title, .macros = whole.macros, .personal = whole.personal, .terms = whole.terms};
    LessonStep step = draft_.step() != nullptr ? *draft_.step() : LessonStep{};
    setEnabled(draft_.step() != nullptr);
    for (const Field& field : fields_) {
        field.show(lesson, step);
        for (QWidget* widget : field.widgets) {
            widget->setVisible(!field.test || field.test(step));
        }
    }
}

}  // namespace credence
