#pragma once

#include "ui/controls/simple_controls.h"

class QButtonGroup;

namespace credence {

/// A typed expression, and a thumbnail of each option that replaces it, or joins it with + or ×.
class ExpressionControl final : public TextControl {
    Q_OBJECT

public:
    ExpressionControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);

private:
    QLayout* makeModes();
    void use(const std::string& option);

    QButtonGroup* modes_;
};

}  // namespace credence
