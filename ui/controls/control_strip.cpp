#include "ui/controls/control_strip.h"

#include "ui/style/widgets.h"

namespace credence {

namespace {

/// Fields grow with the type, and what only serves close work goes.
void fitForDistance(Control& control) {
    for (QWidget* child : control.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        const int line = child->fontMetrics().height();
        if (qobject_cast<QToolButton*>(child) != nullptr) {
            child->setFixedSize(0, 0);
        } else if (qobject_cast<QComboBox*>(child) != nullptr) {
            child->setFixedSize(9 * line, line + 10);
        } else if (qobject_cast<QLineEdit*>(child) != nullptr && child->maximumWidth() < 100) {
            child->setFixedSize(3 * line + 8, line + 6);
        } else if (qobject_cast<QLineEdit*>(child) != nullptr || child->inherits("QPushButton")) {
            child->setFixedHeight(line + 10);
        } else if (auto* label = qobject_cast<QLabel*>(child);
                   label != nullptr && control.findChild<QComboBox*>() != nullptr) {
            label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            label->setIndent(line / 2);
        }
    }
}

}  // namespace

ControlStrip::ControlStrip(ControlIntents& intents, QWidget* parent) : QWidget(parent), intents_(intents) {
    rowOf(sharingRow(this), {}, 24, {12, 0, 12, 0})->addStretch();
}

void ControlStrip::setScene(const Scene& scene, const ParamSpecs& specs, bool forDistance) {
    const std::vector<const ParamSpec*> shown = withControls(specs);
    std::vector<std::string> keys(shown.size(), scene.lab + "/" + font().key().toStdString());
    for (std::size_t i = 0; i < shown.size(); ++i) {
        keys[i] += "/" + shown[i]->name + "/" + shown[i]->label;
    }
    if (std::exchange(keys_, keys) != keys) {
        for (Control* old : std::exchange(controls_, {})) {
            old->hide();
            old->setObjectName(QString());
            old->deleteLater();
        }
        for (const ParamSpec* spec : shown) {
            Control* control = controls_.emplace_back(Control::create(*spec, intents_, this));
            if (forDistance) {
                fitForDistance(*control);
            }
            for (QLabel* note : control->findChildren<QLabel*>()) {
                if (note->wordWrap() && note->objectName() != "label") {
                    note->setFixedHeight(0);
                }
            }
            control->setMaximumWidth(20 * fontMetrics().height());
            static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, control, 1);
        }
    }
    for (std::size_t i = 0; i < shown.size(); ++i) {
        controls_[i]->setScene(*shown[i], scene);
    }
}

}  // namespace credence
