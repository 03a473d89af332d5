#include "core/engine/data_parameters.h"
#include "ui/controls/control.h"
#include "ui/controls/drag_slider.h"
#include "ui/style/icons.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

/// A slider, a field that may go beyond it, a reset and, if the parameter can be learned, a lock.
class NumberControl final : public Control {
    Q_DECLARE_TR_FUNCTIONS(credence::NumberControl)

public:
    NumberControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) : Control(spec, intents, parent) {
        slider_ = new DragSlider(this);
        QBoxLayout* top = rowOf(nullptr, {{makeLabel(slider_), 1}}, 1);
        if (spec.learnable) {
            lock_ =
                iconButton(Icon::Unlocked, tr("Keep %1 fixed when optimising").arg(translated(spec.label)), this, 20);
            lock_->setObjectName("lock");
            lock_->setCheckable(true);
            lock_->setFocusPolicy(Qt::TabFocus);
            connect(lock_, &QToolButton::toggled, this,
                    [this](bool on) { lock_->setIcon(icon(on ? Icon::Locked : Icon::Unlocked)); });
            connect(lock_, &QToolButton::clicked, this, &NumberControl::toggleLock);
            top->addWidget(lock_);
        }
        top->addWidget(makeResetButton());
        field_ = new QLineEdit(this);
        field_->setFixedSize(66, 22);
        field_->setAlignment(Qt::AlignRight);
        leaveUndoToScene(field_);
        field_->setAccessibleName(tr("%1, typed").arg(translated(spec.label)));
        top->addSpacing(2);
        top->addWidget(field_);
        columnOf(this, {top, slider_}, 0);

        connect(slider_, &DragSlider::dragStarted, &intents, &ControlIntents::dragStarted);
        connect(slider_, &DragSlider::dragFinished, &intents, &ControlIntents::dragFinished);
        connect(slider_, &QSlider::valueChanged, this, [this](int position) { ask(scale().valueAt(position), true); });
        connect(field_, &QLineEdit::editingFinished, this, [this] {
            if (!field_->isModified()) {
                return;
            }
            field_->setModified(false);
            ask(field_->text().toStdString());

            showValue();
        });
    }

    void showRefusal() override { slider_->showPosition(scale().positionOf(value_), scale().steps()); }

private:
    void refresh(const Scene& scene) override {
        const double before = std::exchange(value_, scene.number(spec().name));
        slider_->showPosition(scale().positionOf(value_), scale().steps());
        const bool wasEstimated = std::exchange(estimated_, spec().isEstimated);
        if (before != value_ || wasEstimated != estimated_ || field_->text().isEmpty()) {
            showValue();
        }
        if (lock_ != nullptr) {
            locks_ = scene[param::locks];
            lock_->setChecked(std::ranges::count(splitList(locks_), spec().name) > 0);
        }
    }

    NumberScale scale() const { return {spec()}; }

    void showValue() {
        field_->setText(QString::fromStdString(scale().textOf(value_)));
        field_->setCursorPosition(0);
        field_->setMinimumWidth(spec().dated ? 96 : field_->minimumWidth());
    }

    void toggleLock() { emit intents().valueSet(param::locks.name, withLockToggled(locks_, spec().name), false); }

    DragSlider* slider_;
    QLineEdit* field_;
    QToolButton* lock_ = nullptr;
    double value_ = 0;
    bool estimated_ = false;
    std::string locks_;
};

}  // namespace

Control* numberControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) {
    return new NumberControl(spec, intents, parent);
}

}  // namespace credence
