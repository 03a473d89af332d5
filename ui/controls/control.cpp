#include "ui/controls/control.h"

#include <QLabel>
#include <QToolButton>

#include "ui/controls/expression_control.h"
#include "ui/controls/number_control.h"
#include "ui/controls/simple_controls.h"
#include "ui/style/icons.h"
#include "ui/style/strings.h"

namespace credence {

Control* Control::create(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) {
    switch (spec.kind) {
        case ParamKind::Real:
        case ParamKind::Integer:
            return new NumberControl(spec, intents, parent);
        case ParamKind::Flag:
            return new FlagControl(spec, intents, parent);
        case ParamKind::Choice:
            return new ChoiceControl(spec, intents, parent);
        case ParamKind::Trigger:
            return new TriggerControl(spec, intents, parent);
        case ParamKind::Expression:
            return new ExpressionControl(spec, intents, parent);
        case ParamKind::Text:
        case ParamKind::List:
            break;
    }
    return new TextControl(spec, intents, parent);
}

Control::Control(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : QWidget(parent), spec_(spec), intents_(intents) {
    setObjectName(spec.name);
    setToolTip(plainTip(translated(spec.help) + "\n" + QString::fromStdString(spec.name)));
}

void Control::setScene(const ParamSpec& spec, const Scene& scene) {
    spec_ = spec;
    refresh(scene);
}

QLabel* Control::makeLabel(QWidget* buddy) {
    const QStringList symbol = QString::fromStdString(spec_.symbol).toHtmlEscaped().split('_');
    auto* label = new QLabel(this);
    label->setTextFormat(Qt::RichText);
    label->setText(translated(spec_.label).toHtmlEscaped() + "&nbsp; <i>" + symbol.front() +
                   (symbol.size() > 1 ? "<sub>" + symbol[1] + "</sub>" : "") + "</i>");
    buddy->setAccessibleName(translated(spec_.label));
    buddy->setAccessibleDescription(translated(spec_.help));
    return label;
}

QToolButton* Control::makeResetButton() {
    QToolButton* button = iconButton(Icon::Reset, tr("Reset %1").arg(translated(spec_.label)), this, 20);
    button->setObjectName("reset");
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QToolButton::clicked, this, [this] { emit intents_.resetRequested(spec_.name); });
    return button;
}

}  // namespace credence
