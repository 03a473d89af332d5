#include "ui/controls/control_group.h"

#include "ui/style/icons.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

/// Checked while its group is open.
class Heading final : public QAbstractButton {
public:
    Heading(const QString& title, QWidget* parent) : QAbstractButton(parent) {
        setObjectName("heading");
        setText(title);
        setCheckable(true);
        setFixedHeight(22);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QColor colour = palette().color(hasFocus() ? QPalette::Highlight : QPalette::PlaceholderText);
        painter.setFont(headingTypeface());
        painter.setPen(colour);
        QRect written;
        painter.drawText(rect(), Qt::AlignVCenter, text().toUpper(), &written);
        paintIcon(painter, isChecked() ? Icon::Down : Icon::Right, QRectF(written.right() + 4, 4, 14, 14), colour);
    }
};

}  // namespace

ControlGroup::ControlGroup(const std::string& name, ControlIntents& intents, QWidget* parent)
    : QWidget(parent), intents_(intents) {
    setObjectName("group " + name);
    auto* heading = new Heading(translated(name), this);
    cross_ = iconButton(Icon::Close, {}, this, 20);
    body_ = new QWidget(this);
    rows_ = columnOf(body_, {}, 5);
    columnOf(this, {rowOf(nullptr, {{heading, 1}, cross_}, 2), body_}, 2);

    heading->setChecked(name != group::advanced);
    body_->setVisible(heading->isChecked());
    cross_->hide();
    connect(heading, &QAbstractButton::toggled, body_, &QWidget::setVisible);
    connect(cross_, &QToolButton::clicked, this,
            [this] { emit intents_.actionRequested(cross_->objectName().toStdString()); });
}

void ControlGroup::fill(const std::vector<Control*>& controls, const std::vector<Action>& actions) {
    while (const QLayoutItem* item = rows_->takeAt(0)) {
        delete item;
    }
    for (Control* control : controls) {
        rows_->addWidget(control);
        control->show();
    }
    if (actions != actions_) {
        setActions(actions);
    }
    if (buttons_ != nullptr) {
        rows_->addWidget(buttons_);
    }
}

void ControlGroup::setActions(const std::vector<Action>& actions) {
    actions_ = actions;
    cross_->hide();
    if (buttons_ != nullptr) {
        buttons_->hide();
        std::exchange(buttons_, nullptr)->deleteLater();
    }
    for (const Action& action : actions) {
        QAbstractButton* button = cross_;
        if (!action.removesGroup) {
            if (buttons_ == nullptr) {
                buttons_ = new QWidget(body_);
                rowOf(buttons_, {}, -1);
            }
            button = sharingRow(new QPushButton(translated(action.label), buttons_));
            button->setFixedHeight(26);
            buttons_->layout()->addWidget(button);
            connect(button, &QPushButton::clicked, this,
                    [this, name = action.name] { emit intents_.actionRequested(name); });
        }
        button->setObjectName(action.name);
        button->setAccessibleName(translated(action.label));
        button->setToolTip(plainTip(translated(action.help)));
        button->show();
    }
}

}  // namespace credence
