#pragma once

#include "ui/controls/control_group.h"

namespace credence {

/// The controls that apply to a scene, in their groups. A widget lives for as long as its parameter applies, so that
/// focus and drags survive other controls coming and going.
class ControlColumn final : public QScrollArea {
    Q_OBJECT

public:
    explicit ControlColumn(QWidget* parent);

    ControlIntents& intents() { return intents_; }

    void setScene(const Scene& scene, const ParamSpecs& specs, const std::vector<Action>& actions);
    const std::vector<Action>& shownActions() const { return actions_; }
    /// Puts it above the controls.
    void setHeading(QWidget* heading);

    /// Null if the parameter has no control now.
    Control* control(const std::string& name) const;

private:
    void rebuild(const std::vector<const ParamSpec*>& specs, const std::vector<Action>& actions,
                 const std::string& lab);

    ControlIntents intents_;
    QBoxLayout* column_;
    std::vector<std::string> keys_;  // of the controls shown, in order
    std::vector<Action> actions_;
    std::map<std::string, Control*> controls_;  // by key
    std::map<std::string, ControlGroup*> groups_;
};

}  // namespace credence
