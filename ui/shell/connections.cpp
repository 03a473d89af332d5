#include "ui/shell/connections.h"

namespace credence {

void connectPlots(PlotIntents& intents, Document& document) {
    const auto on = [&](auto signal, const auto& handler) { QObject::connect(&intents, signal, &document, handler); };
    on(&PlotIntents::dragStarted, [&] { document.beginGesture(); });
    on(&PlotIntents::dragFinished, [&] { document.endGesture(); });
    on(&PlotIntents::editWanted, [&](const Edit& edit, const std::string& series) { document.apply(edit, series); });
}

void connectControls(ControlColumn& column, WindowApplication& app, LiveReport& live, LessonSession& session) {
    Workspace& document = app.workspace;
    const auto on = [&](auto signal, const auto& handler) {
        QObject::connect(&column.intents(), signal, &app, handler);
    };
    on(&ControlIntents::dragStarted, [&] { document.beginGesture(); });
    on(&ControlIntents::dragFinished, [&] { document.endGesture(); });
    on(&ControlIntents::resetRequested, [&](const std::string& name) { document.apply(ResetParameter{name}); });
    on(&ControlIntents::valueSet, [&](const std::string& name, const Value& value, bool continuous) {
        // A control that loses focus as its lab closes has nothing more to say.
        if (!document.scene().has(name)) {
            return;
        }
        if (!document.apply(SetParameters{{{name, value}}}, continuous ? name : "")) {
            emit column.intents().valueRefused(name);
        }
    });
    on(&ControlIntents::triggerPressed, [&](const std::string& name) { app.toggleLearning(name); });
    on(&ControlIntents::actionRequested, [&](const std::string& name) { app.runControlAction(name); });

    const auto refresh = [&] { column.setScene(live.shownScene(), session.offeredParameters(), app.controlActions()); };
    refresh();
    QObject::connect(&live, &LiveReport::shownSceneChanged, &column, refresh);
    QObject::connect(&session, &LessonSession::placeChanged, &column, refresh);
    QObject::connect(&app, &WindowApplication::viewsChanged, &column, [&, refresh] {
        if (app.controlActions() != column.shownActions()) {
            refresh();
        }
    });
    QObject::connect(&live, &LiveReport::learningChanged, &column,
                     [&] { emit column.intents().progressed(live.learningProgress()); });
}

}  // namespace credence
