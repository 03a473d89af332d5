#include "ui/controls/number_control.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "core/base/text.h"
#include "ui/controls/drag_slider.h"
#include "ui/style/icons.h"
#include "ui/style/strings.h"

namespace credence {

NumberControl::NumberControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : Control(spec, intents, parent) {
    auto* top = new QHBoxLayout;
    top->setSpacing(1);
    if (spec.learnable) {
        lock_ = iconButton(Icon::Unlocked, tr("Keep %1 fixed when optimising").arg(translated(spec.label)), this, 20);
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
    slider_ = new DragSlider(this);
    top->insertWidget(0, makeLabel(slider_), 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(slider_);

    connect(slider_, &DragSlider::dragStarted, &intents, &ControlIntents::dragStarted);
    connect(slider_, &DragSlider::dragFinished, &intents, &ControlIntents::dragFinished);
    connect(slider_, &QSlider::valueChanged, this,
            [this](int position) { emit this->intents().valueSet(this->spec().name, valueAt(position), true); });
    connect(field_, &QLineEdit::editingFinished, this, [this] {
        if (!field_->isModified()) {
            return;
        }
        field_->setModified(false);
        emit this->intents().valueSet(this->spec().name, field_->text().toStdString(), false);
        showValue();
    });
}

int NumberControl::steps() const {
    return spec().kind == ParamKind::Integer ? static_cast<int>(spec().slider.span()) : 1000;
}

double NumberControl::valueAt(int position) const {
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

int NumberControl::positionOf(double value) const {
    const Interval range = spec().slider;
    if (!(range.span() > 0)) {
        return 0;
    }
    value = range.clamp(value);
    return qRound(steps() * (spec().logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                                                : range.fractionOf(value)));
}

void NumberControl::refresh(const Scene& scene) {
    const double before = std::exchange(value_, scene.number(spec().name));
    slider_->showPosition(positionOf(value_), steps());
    if (before != value_ || field_->text().isEmpty()) {
        showValue();
    }
    if (lock_ != nullptr) {
        locked_ = splitList(scene.text(lockList));
        lock_->setChecked(std::ranges::count(locked_, spec().name) > 0);
    }
}

void NumberControl::showValue() {
    // A position far from 0, such as a year, needs more digits than a scale does.
    const double extra =
        spec().logarithmic || !(spec().slider.span() > 0) ? 0 : std::log10(1 + std::abs(value_) / spec().slider.span());
    const int digits = spec().kind == ParamKind::Integer ? 15 : 4 + static_cast<int>(std::min(extra, 11.0));
    const bool plain = std::abs(value_) >= 1e4 && std::abs(value_) < 1e7;
    field_->setText(plain && digits == 4 ? QString::number(value_, 'f', 0)
                                         : QString::number(value_, 'g', std::abs(value_) < 0.01 ? 3 : digits));
    field_->setCursorPosition(0);
}

void NumberControl::showRefusal() {
    slider_->showPosition(positionOf(value_), steps());
}

void NumberControl::toggleLock() {
    std::vector<std::string> locked = locked_;
    if (std::erase(locked, spec().name) == 0) {
        locked.push_back(spec().name);
    }
    emit intents().valueSet(lockList, joined(locked, ","), false);
}

}  // namespace credence
