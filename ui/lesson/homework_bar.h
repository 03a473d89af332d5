#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/style/qt.h"

namespace credence {

/// The student's name and ID, how much is answered, and "Hand in". It shows while homework is open.
class HomeworkBar final : public QWidget {
    Q_OBJECT

public:
    HomeworkBar(LessonSession& session, QWidget* parent);

signals:
    void handInRequested();
};

}  // namespace credence
