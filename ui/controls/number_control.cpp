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
        field_->setAccessibleName(tr("%1, typed").arg(translated(spec.label)));
        top->addSpacing(2);
        top->addWidget(field_);
        columnOf(this, {top, slider_}, 0);

        connect(slider_, &DragSlider::dragStarted, &intents, &ControlIntents::dragStarted);
        connect(slider_, &DragSlider::dragFinished, &intents, &ControlIntents::dragFinished);
        connect(slider_, &QSlider::valueChanged, this, [this](int position) { ask(valueAt(position), true); });
        connect(field_, &QLineEdit::editingFinished, this, [this] {
            if (!field_->isModified()) {
                return;
            }
            field_->setModified(false);
            ask(field_->text().toStdString());

            showValue();
        });
    }

    void showRefusal() override { slider_->showPosition(positionOf(value_), steps()); }

private:
    void refresh(const Scene& scene) override {
        const double before = std::exchange(value_, scene.number(spec().name));
        slider_->showPosition(positionOf(value_), steps());
        if (before != value_ || field_->text().isEmpty()) {
            showValue();
        }
        if (lock_ != nullptr) {
            locked_ = splitList(scene[param::locks]);
            lock_->setChecked(std::ranges::count(locked_, spec().name) > 0);
        }
    }

    int steps() const { return spec().kind == ParamKind::Integer ? static_cast<int>(spec().slider.span()) : 1000; }

    double valueAt(int position) const {
        const Interval range = spec().slider;
        if (spec().kind == ParamKind::Integer) {
            return range.low + position;
        }
        const double fraction = position / static_cast<double>(steps());
        if (spec().logarithmic) {
            return spec().limits.clamp(roundToDigits(range.low * std::pow(range.high / range.low, fraction), 3));
        }
        const double unit = roundStep(range.span() / 1000);
        return spec().limits.clamp(roundToDigits(std::round(range.at(fraction) / unit) * unit + 0.0, 14));
    }

    int positionOf(double value) const {
        const Interval range = spec().slider;
        if (!(range.span() > 0)) {
            return 0;
        }
        value = range.clamp(value);
        return qRound(steps() * (spec().logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                                                    : range.fractionOf(value)));
    }

    void showValue() {
        // A position far from 0, such as a year, needs more digits than a scale does.
        const double extra = spec().logarithmic || !(spec().slider.span() > 0)
                                 ? 0
                                 : std::log10(1 + std::abs(value_) / spec().slider.span());
        const int digits = spec().kind == ParamKind::Integer ? 15 : 4 + static_cast<int>(std::min(extra, 11.0));
        const bool plain = std::abs(value_) >= 1e4 && std::abs(value_) < 1e7;
        field_->setText(plain && digits == 4 ? QString::number(value_, 'f', 0)
                                             : QString::number(value_, 'g', std::abs(value_) < 0.01 ? 3 : digits));
        field_->setCursorPosition(0);
    }

    void toggleLock() {
        std::vector<std::string> locked = locked_;
        if (std::erase(locked, spec().name) == 0) {
            locked.push_back(spec().name);
        }
        emit intents().valueSet(param::locks.name, joined(locked, ","), false);
    }

    DragSlider* slider_;
    QLineEdit* field_;
    QToolButton* lock_ = nullptr;
    double value_ = 0;
    std::vector<std::string> locked_;
};

}  // namespace

Control* numberControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) {
    return new NumberControl(spec, intents, parent);
}

}  // namespace credence
