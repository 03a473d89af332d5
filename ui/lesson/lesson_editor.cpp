#include "ui/lesson/lesson_editor.h"

#include "core/course/course.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

namespace {

/// A name, and its label.
using Checkables = std::vector<std::pair<std::string, QString>>;

void fillChecklist(QListWidget& list, const Checkables& items, const std::vector<std::string>& checked) {
    const QSignalBlocker quiet(list);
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

void addLabelled(QWidget& column, const QString& label, QWidget* field) {
    QLabel* heading = plainLabel("", &column, QPalette::PlaceholderText);
    heading->setText(label.toUpper());
    heading->setFont(headingTypeface());
    heading->setContentsMargins(0, 6, 0, 0);
    field->setAccessibleName(label);
    column.layout()->addWidget(heading);
    column.layout()->addWidget(field);
}

}  // namespace

LessonEditor::LessonEditor(Draft& draft, LessonSession& session, LiveReport& live, QWidget* parent)
    : QScrollArea(parent),
      draft_(draft),
      session_(session),
      live_(live),
      title_(named("lesson_title", new QLineEdit)),
      steps_(named("steps", new QListWidget)),
      fields_(new QWidget),
      fault_(paragraph("fault", nullptr, QPalette::BrightText)) {
    QWidget* content = makeSideColumn(*this, tr("Lesson editor"), 300);
    QBoxLayout* column = columnOf(content, {}, 4, {12, 4, 12, 12});
    columnOf(fields_, {}, 3);
    title_->setFixedHeight(26);
    addLabelled(*content, tr("Lesson"), title_);
    title_->setPlaceholderText(tr("Its title"));

    steps_->setFixedHeight(104);
    steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addLabelled(*content, tr("Steps"), steps_);
    column->addLayout(makeStepButtons());

    addText("step_caption", tr("Caption"), tr("Markdown. {noise_sd} or {mean(0.5)} is a live figure."), 5,
            &LessonStep::caption);
    addText("step_formula", tr("Formula"),
            tr("LaTeX. \\term{prediction/mean}{mean(probe)}{\\mu} ties a term to a mark."), 3, &LessonStep::formula);
    fields_->layout()->addWidget(fault_);
    addText("step_try", tr("Something to try"), {}, 2, &LessonStep::task);
    addText("step_question", tr("Question"), tr("Hides the answer until it is revealed."), 2, &LessonStep::question);
    controls_ = addChecklist("step_controls", tr("Controls"), &LessonStep::controls);
    layers_ = addChecklist("step_reveal", tr("Uncover in turn, when presenting"), &LessonStep::reveal);
    column->addWidget(fields_);
    column->addStretch();

    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) { draft_.setTitle(text.toStdString()); });
    connect(steps_, &QListWidget::currentRowChanged, &draft_, &Draft::select, Qt::QueuedConnection);
    connect(steps_, &QListWidget::clicked, &draft_, [this](const QModelIndex& row) {
        if (!session_.isOpen()) {
            draft_.select(row.row());
        }
    });
    connect(&draft_, &Draft::restructured, this, &LessonEditor::showDraft);
    connect(&draft_, &Draft::reworded, this, &LessonEditor::showStepNames);
    connect(&draft_, &Draft::refused, this, [this](const QString& why) {
        fault_->setText(why);
        fault_->setVisible(!why.isEmpty());
    });
    connect(&live_, &LiveReport::becameCurrent, this, [this] {
        if (isVisible()) {
            showLayers();
        }
    });
    showDraft();
}

QLayout* LessonEditor::makeStepButtons() {
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    const auto add = [&](const char* name, const QString& text, const QString& tip,
                         const std::function<void()>& handler) {
        QPushButton* button = named(name, sharingRow(new QPushButton(text)));
        button->setToolTip(plainTip(tip));
        button->setFixedHeight(26);
        connect(button, &QPushButton::clicked, this, handler);
        grid->addWidget(button, grid->count() / 3, grid->count() % 3, 1, grid->count() < 6 ? 1 : 3);
    };
    add("add_step", tr("Add step"), tr("Adds what the window shows now as a step."), [this] { draft_.addStep(); });
    add("replace_scene", tr("Update"), tr("Gives the selected step what the window shows now."),
        [this] { draft_.replaceScene(); });
    add("remove_step", tr("Remove"), tr("Removes the selected step."), [this] { draft_.removeStep(); });
    add("step_up", tr("Earlier"), tr("Moves the selected step up."), [this] { draft_.moveStep(-1); });
    add("step_down", tr("Later"), tr("Moves the selected step down."), [this] { draft_.moveStep(1); });
    add("undo_step", tr("Bring back"), tr("Brings back the step that was last removed or updated."),
        [this] { draft_.undo(); });
    add("save_lesson", tr("Save…"), tr("Saves the lesson as one file to hand out."), [this] { emit saveRequested(); });
    return grid;
}

void LessonEditor::addText(const char* name, const QString& label, const QString& hint, int lines, Text member) {
    QPlainTextEdit* field = named(name, new QPlainTextEdit);
    field->setPlaceholderText(hint);
    field->setTabChangesFocus(true);
    field->setFixedHeight(lines * fontMetrics().lineSpacing() + 14);
    addLabelled(*fields_, label, field);
    texts_.emplace_back(field, member);
    connect(field, &QPlainTextEdit::textChanged, this, [this] {
        draft_.change([this](LessonStep& step) {
            for (const auto& [each, text] : texts_) {
                step.*text = each->toPlainText().trimmed().toStdString();
            }
        });
    });
}

QListWidget* LessonEditor::addChecklist(const char* name, const QString& label, Names member) {
    QListWidget* list = named(name, new QListWidget);
    list->setFixedHeight(112);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addLabelled(*fields_, label, list);
    connect(list, &QListWidget::itemChanged, this, [this, member](const QListWidgetItem* item) {
        draft_.change([&](LessonStep& step) {
            const std::string chosen = item->data(Qt::UserRole).toString().toStdString();
            std::erase(step.*member, chosen);
            if (item->checkState() == Qt::Checked) {
                (step.*member).push_back(chosen);
            }
        });
    });
    return list;
}

void LessonEditor::showDraft() {
    const LessonStep* step = draft_.step();
    title_->setText(QString::fromStdString(draft_.lesson().title));
    fault_->setText(step != nullptr ? QString::fromStdString(faultInWords(*step)) : QString());
    fault_->setVisible(!fault_->text().isEmpty());
    findChild<QPushButton*>("undo_step")->setEnabled(draft_.canUndo());
    showStepNames();
    fields_->setEnabled(step != nullptr);
    for (const auto& [field, member] : texts_) {
        const QSignalBlocker quiet(field);
        field->setPlainText(step != nullptr ? QString::fromStdString(step->*member) : QString());
    }
    Checkables controls;
    for (const ParamSpec& spec : step != nullptr ? findLab(step->scene.lab).parameters(step->scene) : ParamSpecs{}) {
        if (spec.applies && (spec.hasControl || spec.name == findLab(step->scene.lab).timeline.parameter)) {
            controls.emplace_back(spec.name,
                                  translated(spec.group) + (spec.group.empty() ? "" : ": ") + translated(spec.label));
        }
    }
    fillChecklist(*controls_, controls, step != nullptr ? step->controls : std::vector<std::string>{});
    showLayers();
}

void LessonEditor::showStepNames() {
    const QSignalBlocker quiet(steps_);
    steps_->clear();
    for (const LessonStep& step : draft_.lesson().steps) {
        const QString words = step.caption.empty() ? translated(findLab(step.scene.lab).title)
                                                   : QString::fromStdString(step.caption).simplified().remove('*');
        steps_->addItem(QString("%1. %2").arg(steps_->count() + 1).arg(words));
    }
    steps_->setCurrentRow(draft_.index());
}

void LessonEditor::showLayers() {
    const LessonStep* step = draft_.step();
    Checkables layers;
    if (step != nullptr && live_.report() && live_.shownScene().lab == step->scene.lab) {
        for (const auto& panel : live_.report()->panels) {
            for (const Mark& mark : panel.marks) {
                const std::string name = panel.slot() + "/" + mark.layer;
                appendOnce(layers, {name, QString::fromStdString(name)});
            }
        }
    }
    fillChecklist(*layers_, layers, step != nullptr ? step->reveal : std::vector<std::string>{});
}

}  // namespace credence
