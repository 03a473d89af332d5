#pragma once

#include "core/live/application.h"
#include "ui/style/qt.h"

namespace credence {

/// Has the teacher pick a lesson and some of its steps, for the application's draft.
void askToCopySteps(Application& app, QWidget& window);
/// The open lesson's steps, any of which opens with a click or Enter.
void showOverview(Application& app, QWidget& window);
/// Checks the lesson in the background, and lists what is broken.
void showCheck(const Lesson& lesson, QWidget& window);

}  // namespace credence
