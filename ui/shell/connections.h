#pragma once

#include "ui/controls/control_column.h"
#include "ui/lesson/lesson_session.h"
#include "ui/plot/plot_intents.h"

namespace credence {

/// Turns gestures on the plots into edits.
void connectPlots(PlotIntents& intents, Document& document);

/// Turns the controls' intents into edits, and keeps the controls showing the scene. A lab with data also gets
/// buttons for `dataCommands`.
void connectControls(ControlColumn& column, Document& document, LiveReport& live, LessonSession& session,
                     const QList<QAction*>& dataCommands);

/// Applies `change` to the view, as one edit.
void editView(Document& document, const std::function<void(View&)>& change);

}  // namespace credence
