#pragma once

#include "ui/lesson/lesson_session.h"

namespace credence {

/// The tools to sketch with and the button that reveals, shown while a question is open.
class QuestionBar final : public QWidget {
    Q_OBJECT
public:
    QuestionBar(LessonSession& session, LiveReport& live, QWidget* parent);
};

}  // namespace credence
