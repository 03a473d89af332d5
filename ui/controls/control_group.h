#pragma once

#include "ui/controls/control.h"

namespace credence {

/// A heading that folds, over some controls and a row of buttons.
class ControlGroup final : public QWidget {
public:
    ControlGroup(const std::string& name, ControlIntents& intents, QWidget* parent);

    /// It takes the controls into its care but never deletes them.
    void fill(const std::vector<Control*>& controls, const std::vector<Action>& actions);

private:
    void setActions(const std::vector<Action>& actions);

    ControlIntents& intents_;
    QToolButton* cross_;
    QWidget* body_;
    QBoxLayout* rows_;
    QWidget* buttons_ = nullptr;
    std::vector<Action> actions_;
};

}  // namespace credence
