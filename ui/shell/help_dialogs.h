#pragma once

#include "core/live/views.h"
#include "ui/lesson/lesson_session.h"

namespace credence {

void showKeys(const std::vector<HelpSection>& help, QWidget& parent);

/// The licence, and the credit for the bundled data.
void showAbout(QWidget& parent);

/// The course's map, paths, notation and glossary. Choosing a lesson there opens it.
void showGuide(LessonSession& session, QWidget& parent);

}  // namespace credence
