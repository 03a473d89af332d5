#pragma once

#include "ui/lesson/step_view.h"
#include "ui/style/steady_scroll_area.h"

namespace credence {

/// The lines of the step's derivation that are unfolded so far, each under its reason.
class DerivationPane final : public SteadyScrollArea {
    Q_OBJECT

public:
    DerivationPane(LessonSession& session, LiveReport& live, QWidget* parent);
    void setLook(const StepLook& look);

signals:
    void markPointedAt(const std::string& mark);

private:
    void follow();

    LessonSession& session_;
    StepLook look_;
    QBoxLayout* column_;
    std::vector<StepView*> lines_;
    QPushButton* next_;
    QPushButton* close_;
};

}  // namespace credence
