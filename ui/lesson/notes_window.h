#pragma once

#include <QElapsedTimer>

#include "ui/lesson/step_view.h"

namespace credence {

/// For the speaker's own screen: the step's notes, the next step and a clock.
class NotesWindow final : public QWidget {
    Q_OBJECT

public:
    NotesWindow(LessonSession& session, LiveReport& live, QWidget* parent);

    /// On another screen than its parent's, if there is one. The clock starts again.
    void open(const Theme& theme);

private:
    void follow();

    LessonSession& session_;
    StepLook look_{.pixelSize = 20, .form = StepText::Form::Slide};
    QLabel* place_;
    QLabel* clock_;
    StepView* notes_;
    StepView* next_;
    QElapsedTimer since_;
    QTimer seconds_;
};

}  // namespace credence
