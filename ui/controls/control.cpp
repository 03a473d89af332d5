#include "ui/controls/control.h"

#include "core/live/controls.h"
#include "ui/style/icons.h"
#include "ui/style/widgets.h"

namespace credence {

Control::Control(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : QWidget(parent), spec_(spec), intents_(intents) {
    setObjectName(spec.name);
    setToolTip(plainTip(translated(spec.help) + "\n" + QString::fromStdString(spec.name)));
    connect(&intents, &ControlIntents::valueRefused, this, [this](const std::string& name) {
        if (name == spec_.name) {
            showRefusal();
        }
    });
    connect(&intents, &ControlIntents::progressed, this, &Control::setProgress);
}

void Control::setScene(const ParamSpec& spec, const Scene& scene) {
    spec_ = spec;
    if (reset_ != nullptr && reset_->isHidden() == canBeReset(spec, scene)) {
        reset_->setVisible(reset_->isHidden());
    }
    refresh(scene);
}

void Control::leaveUndoToScene(QLineEdit* field) {
    field->installEventFilter(this);
}

bool Control::eventFilter(QObject* watched, QEvent* event) {
    const auto* field = qobject_cast<QLineEdit*>(watched);
    if (field == nullptr || field->isModified() || event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
}

QLabel* Control::makeLabel(QWidget* buddy) {
    const QStringList symbol = QString::fromStdString(spec_.symbol).toHtmlEscaped().split('_');
    auto* label = named("label", new QLabel(this));
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setText(translated(spec_.label).toHtmlEscaped() + "&nbsp; <i>" + symbol.front() +
                   (symbol.size() > 1 ? "<sub>" + symbol[1] + "</sub>" : "") + "</i>");
    buddy->setAccessibleName(translated(spec_.label));
    buddy->setAccessibleDescription(translated(spec_.help));
    return label;
}

QToolButton* Control::makeResetButton() {
    QToolButton* button =
        named("reset", iconButton(Icon::Reset, tr("Reset %1").arg(translated(spec_.label)), this, 20));
    button->setFocusPolicy(Qt::TabFocus);
    QSizePolicy keepsRoom = button->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    button->setSizePolicy(keepsRoom);
    button->hide();
    reset_ = button;
    connect(button, &QToolButton::clicked, this, [this] { emit intents_.resetRequested(spec_.name); });
    return button;
}

}  // namespace credence
