#pragma once

#include "ui/controls/control_column.h"
#include "ui/lesson/lesson_session.h"
#include "ui/plot/plot_intents.h"
#include "ui/shell/window_application.h"

namespace credence {

/// Turns gestures on the plots into edits.
void connectPlots(PlotIntents& intents, Document& document);

/// Turns the controls' intents into edits, and keeps the controls showing the scene.
void connectControls(ControlColumn& column, WindowApplication& app, LiveReport& live, LessonSession& session);

}  // namespace credence
