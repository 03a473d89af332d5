#include "ui/shell/connections.h"

namespace credence {

void editView(Document& document, const std::function<void(View&)>& change) {
    View view = document.scene().view;
    change(view);
    document.apply(SetView{view});
}

void connectPlots(PlotIntents& intents, Document& document) {
    const auto on = [&](auto signal, const auto& handler) { QObject::connect(&intents, signal, &document, handler); };
    on(&PlotIntents::dragStarted, [&] { document.beginGesture(); });
    on(&PlotIntents::dragFinished, [&] { document.endGesture(); });
    on(&PlotIntents::editWanted, [&](const Edit& edit, const std::string& series) { document.apply(edit, series); });
}

void connectControls(ControlColumn& column, Document& document, LiveReport& live, LessonSession& session,
                     const QList<QAction*>& dataCommands) {
    const auto on = [&](auto signal, const auto& handler) {
        QObject::connect(&column.intents(), signal, &document, handler);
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
    on(&ControlIntents::triggerPressed,
       [&](const std::string& name) { live.learningProgress() ? live.cancelLearning() : live.startLearning(name); });
    on(&ControlIntents::actionRequested, [&document, dataCommands](const std::string& name) {
        const auto command = std::ranges::find(dataCommands, QString::fromStdString(name), &QAction::objectName);
        if (command != dataCommands.end()) {
            (*command)->trigger();
        } else {
            document.apply(RunAction{name});
        }
    });

    const auto refresh = [&column, &live, &session, dataCommands] {
        const Scene& scene = live.shownScene();
        if (session.isOpen()) {
            column.setScene(scene, session.offeredParameters(), {});
            return;
        }
        const Lab& lab = findLab(scene.lab);
        std::vector<Action> actions = lab.actions != nullptr ? lab.actions(scene) : std::vector<Action>{};
        for (const QAction* command : scene.data ? dataCommands : QList<QAction*>{}) {
            if (!command->isEnabled()) {
                continue;
            }
            actions.push_back({command->objectName().toStdString(), command->iconText().toStdString(),
                               command->toolTip().toStdString(), group::data});
        }
        column.setScene(scene, session.offeredParameters(), actions);
    };
    refresh();
    QObject::connect(&live, &LiveReport::shownSceneChanged, &column, refresh);
    QObject::connect(&session, &LessonSession::placeChanged, &column, refresh);
    for (const QAction* command : dataCommands) {
        QObject::connect(command, &QAction::enabledChanged, &column, refresh);
    }
    QObject::connect(&live, &LiveReport::learningChanged, &column,
                     [&] { emit column.intents().progressed(live.learningProgress()); });
}

}  // namespace credence
