#include "ui/lesson/lesson_editor.h"

#include "ui/style/widgets.h"

namespace credence {
namespace {

constexpr int editorButtonHeight = 26;

/// Dragging a step asks for the move, and the draft then makes it.
class StepList final : public QListWidget {
public:
    explicit StepList(std::function<void(int from, int to)> move) : move_(std::move(move)) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        dragged_ = event->button() == Qt::LeftButton ? indexAt(event->pos()).row() : -1;
        QListWidget::mousePressEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (dragged_ >= 0) {
            const QPoint inside(1, std::clamp(event->pos().y(), 0, viewport()->height() - 1));
            const int under = indexAt(inside).isValid() ? indexAt(inside).row() : count() - 1;
            target_ = std::clamp(under + (event->pos().y() - inside.y() > 0 ? 1 : 0) - (event->pos().y() < 0 ? 1 : 0),
                                 0, count() - 1);
            scrollToItem(item(target_));
            viewport()->update();
        }
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        const int from = std::exchange(dragged_, -1);
        const int to = std::exchange(target_, -1);
        viewport()->update();
        to >= 0 && to != from ? move_(from, to) : QListWidget::mouseReleaseEvent(event);
    }

    void paintEvent(QPaintEvent* event) override {
        QListWidget::paintEvent(event);
        if (target_ >= 0 && target_ != dragged_ && target_ < count()) {
            const QRect row = visualItemRect(item(target_));
            QPainter(viewport())
                .fillRect(0, target_ < dragged_ ? row.top() : row.bottom() - 1, width(), 2, palette().highlight());
        }
    }

private:
    std::function<void(int, int)> move_;
    int dragged_ = -1;
    int target_ = -1;
};

}  // namespace

LessonEditor::LessonEditor(Application& app, Draft& draft, LiveReport& live, QWidget* parent)
    : QWidget(parent),
      app_(app),
      draft_(draft),
      steps_(named("steps", new StepList([&draft](int from, int to) { draft.moveStep(from, to); }))),
      buttons_(new QGridLayout),
      tabs_(rowOf(nullptr, {}, 2)),
      scroll_(new QScrollArea(this)),
      message_(paragraph("fault", this)),
      grip_(named("editor_grip", new QWidget(this))) {
    setAccessibleName(tr("Lesson editor"));
    columnOf(makeSideColumn(*scroll_, tr("The step's fields"), 0), {}, 0, {12, 0, 8, 12})->addStretch();
    scroll_->setMaximumWidth(QWIDGETSIZE_MAX);
    scroll_->setFocusPolicy(Qt::NoFocus);
    steps_->setAccessibleName(tr("Steps"));
    steps_->setFixedHeight(140);
    steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    buttons_->setSpacing(4);
    // Its room is always kept, so that a message never moves the fields.
    auto* messageArea = new QScrollArea(this);
    columnOf(makeSideColumn(*messageArea, tr("Faults of the step"), 0), {message_}, 0, {12, 4, 8, 0});
    messageArea->setMaximumWidth(QWIDGETSIZE_MAX);
    messageArea->setFixedHeight(58);
    messageArea->setFocusPolicy(Qt::NoFocus);
    message_->setAlignment(Qt::AlignTop);
    grip_->setFixedWidth(6);
    grip_->setCursor(Qt::SplitHCursor);
    grip_->setFocusPolicy(Qt::TabFocus);
    grip_->setAccessibleName(tr("The editor's width. Drag it, or use the arrow keys"));
    grip_->installEventFilter(this);
    QLayout* top = columnOf(nullptr, {steps_, buttons_, tabs_}, 5, {12, 10, 8, 2});
    rowOf(this, {{columnOf(nullptr, {top, {scroll_, 1}, messageArea}, 0), 1}, grip_}, 0);
    setFocusProxy(steps_);

    connect(
        steps_, &QListWidget::currentRowChanged, &draft, [&draft](int row) { draft.select(row); },
        Qt::QueuedConnection);
    connect(steps_, &QListWidget::clicked, &draft, [&draft](const QModelIndex& row) {
        if (!draft.isShown()) {
            draft.select(row.row());
        }
    });
    connect(&live, &LiveReport::becameCurrent, this, &LessonEditor::follow);
}

void LessonEditor::showEvent(QShowEvent* /*event*/) {
    follow();
}

bool LessonEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr int widthStep = 40;
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (event->type() == QEvent::MouseMove) {
        app_.setEditorWidth(grip_->mapTo(this, static_cast<QMouseEvent*>(event)->pos()).x() + 3);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        app_.setEditorWidth(width() + (key == Qt::Key_Left ? -widthStep : widthStep));
    } else {
        return event->type() == QEvent::MouseButtonPress;
    }
    return true;
}

void LessonEditor::follow() {
    if (!isVisible() || app_.workspace.inGesture()) {
        return;
    }
    const EditorView view = app_.editor();
    showSteps(view);
    showButtons(view);
    showFields(view);
    message_->setText(translated(view.message));
    message_->setForegroundRole(view.isFault ? QPalette::BrightText : QPalette::PlaceholderText);
}

void LessonEditor::showSteps(const EditorView& view) {
    const QSignalBlocker quiet(steps_);
    while (steps_->count() > std::ssize(view.steps)) {
        delete steps_->takeItem(steps_->count() - 1);
    }
    for (int row = 0; row < std::ssize(view.steps); ++row) {
        (row < steps_->count() ? steps_->item(row) : new QListWidgetItem(steps_))
            ->setText(QString::fromStdString(view.steps[row]));
    }
    if (view.refills != refills_) {
        steps_->setCurrentRow(view.selected);
    }
}

void LessonEditor::showButtons(const EditorView& view) {
    constexpr std::array buttonsInRow{3, 4, 3};
    for (int i = buttons_->count(), row = 0, first = 0; i < std::ssize(view.buttons); ++i) {
        if (i - first == buttonsInRow.at(row)) {
            first = i;
            ++row;
        }
        const CommandView& command = view.buttons[i];
        QPushButton* button = named(command.id, sharingRow(new QPushButton(translated(command.buttonLabel))));
        button->setToolTip(plainTip(translated(command.help)));
        button->setFixedHeight(editorButtonHeight);
        connect(button, &QPushButton::clicked, this, [this, id = command.id] { app_.run(id); });
        const int span = 12 / buttonsInRow.at(row);
        buttons_->addWidget(button, row, (i - first) * span, 1, span);
    }
    for (int i = 0; i < buttons_->count(); ++i) {
        buttons_->itemAt(i)->widget()->setEnabled(view.buttons.at(i).isEnabled);
    }
    for (int i = tabs_->count(); i < std::ssize(view.tabs); ++i) {
        QToolButton* tab = sharingRow(
            chipButton(asciiLower(view.tabs[i]) + "_tab", translated(view.tabs[i]), editorButtonHeight, this));
        tab->setAutoExclusive(true);
        connect(tab, &QToolButton::clicked, this, [this, i] { draft_.showTab(static_cast<EditorTab>(i)); });
        tabs_->addWidget(tab);
        tab->show();
    }
    qobject_cast<QToolButton*>(tabs_->itemAt(view.tab)->widget())->setChecked(true);
}

void LessonEditor::showFields(const EditorView& view) {
    const bool refills = std::exchange(refills_, view.refills) != view.refills;
    const std::vector<std::string> before = std::exchange(shownFields_, transformed(view.fields, &EditorField::id));
    auto* column = static_cast<QBoxLayout*>(scroll_->widget()->layout());
    for (const auto& [id, field] : fields_) {
        if (std::ranges::count(shownFields_, id) == 0) {
            field.widget->hide();
        }
    }
    for (const EditorField& field : view.fields) {
        if (!fields_.contains(field.id)) {
            fields_.emplace(field.id, makeFieldWidget(field, app_, scroll_->widget()));
        }
        const FieldWidget& shown = fields_.at(field.id);
        shown.show(field, refills || std::ranges::count(before, field.id) == 0);
        if (before != shownFields_) {
            column->removeWidget(shown.widget);
            column->insertWidget(column->count() - 1, shown.widget);
            shown.widget->show();
        }
    }
    if (refills || before != shownFields_) {
        orderTabs();
    }
}

// From top to bottom, whichever order the widgets were made in.
void LessonEditor::orderTabs() {
    QWidgetList order{steps_};
    for (const QLayout* row : std::initializer_list<const QLayout*>{buttons_, tabs_}) {
        for (int i = 0; i < row->count(); ++i) {
            order << row->itemAt(i)->widget();
        }
    }
    for (const std::string& id : shownFields_) {
        for (QWidget* part : fields_.at(id).widget->findChildren<QWidget*>()) {
            if ((part->focusPolicy() & Qt::TabFocus) != 0 && part->window() == window() &&
                part->focusProxy() == nullptr) {
                order << part;
            }
        }
    }
    order << grip_;
    for (int i = 1; i < order.size(); ++i) {
        setTabOrder(order[i - 1], order[i]);
    }
}

}  // namespace credence
