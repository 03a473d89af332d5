#pragma once

#include "ui/controls/control.h"

namespace credence {

/// A few controls in a row, as a step has them under its caption.
class ControlStrip final : public QWidget {
    Q_OBJECT
public:
    ControlStrip(ControlIntents& intents, QWidget* parent);

    void setScene(const Scene& scene, const ParamSpecs& specs, bool forDistance);

private:
    ControlIntents& intents_;
    std::vector<std::string> keys_;
    std::vector<Control*> controls_;
};

}  // namespace credence
