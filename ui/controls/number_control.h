#pragma once

#include "ui/controls/control.h"

class QLineEdit;

namespace credence {

class DragSlider;

/// A slider, a field that may go beyond it, a reset and, if the parameter can be learned, a lock.
class NumberControl final : public Control {
    Q_OBJECT

public:
    NumberControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);

    void showRefusal() override;

private:
    void refresh(const Scene& scene) override;
    int steps() const;
    double valueAt(int position) const;
    int positionOf(double value) const;
    void showValue();
    void toggleLock();

    DragSlider* slider_;
    QLineEdit* field_;
    QToolButton* lock_ = nullptr;
    double value_ = 0;
    std::vector<std::string> locked_;
};

}  // namespace credence
