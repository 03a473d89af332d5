#include "ui/shell/connections.h"

#include <QAction>

#include "core/labs/editing.h"

namespace credence {

void editView(Document& document, const std::function<void(View&)>& change, const std::string& series) {
    View view = document.scene().view;
    change(view);
    std::erase_if(view.zooms, [](const auto& entry) { return entry.second == Zoom{}; });
    document.apply(SetView{view}, series);
}

void toggleFocus(Document& document, const std::string& slot) {
    editView(document, [&](View& view) { view.focus = view.focus.empty() ? slot : ""; });
}

void togglePanel(Document& document, const std::string& slot) {
    const std::vector<PanelSpec> panels = chosenPanels(document.scene());
    const bool shown = std::ranges::find(panels, slot, &PanelSpec::name)->shown;
    editView(document, [&](View& view) {
        if (view.focus.empty()) {
            view.panels[slot] = !shown;
        } else {
            view.focus = view.focus == slot ? "" : slot;
        }
    });
}

void connectPlots(PlotIntents& intents, Document& document) {
    const auto on = [&](auto signal, const auto& handler) { QObject::connect(&intents, signal, &document, handler); };
    on(&PlotIntents::dragStarted, &Document::beginGesture);
    on(&PlotIntents::dragFinished, &Document::endGesture);
    on(&PlotIntents::parametersSet, [&](const Parameters& values) { document.apply(SetParameters{values}, "handle"); });
    on(&PlotIntents::pointAdded, [&](double x, double y) { document.apply(AddPoints{{{x, y}}}); });
    on(&PlotIntents::pointMoved,
       [&](int row, double x, double y) { document.apply(MovePoint{static_cast<std::size_t>(row), {x, y}}); });
    on(&PlotIntents::pointRemoved, [&](int row) { document.apply(RemovePoints{{static_cast<std::size_t>(row)}}); });
    on(&PlotIntents::focusToggled, [&](const std::string& slot) { toggleFocus(document, slot); });
    on(&PlotIntents::axisZoomed, [&](const std::string& panel, Qt::Orientation axis, std::optional<Interval> range) {
        editView(
            document, [&](View& view) { (axis == Qt::Horizontal ? view.zooms[panel].x : view.zooms[panel].y) = range; },
            "zoom");
    });
    on(&PlotIntents::layerToggled, [&](const std::string& slot, const std::string& layer) {
        editView(document, [key = slot + "/" + layer](View& view) {
            if (view.hiddenLayers.erase(key) == 0) {
                view.hiddenLayers.insert(key);
            }
        });
    });
}

ParamSpecs offeredParameters(const LiveReport& live, const LessonSession& session) {
    const Scene& scene = live.shownScene();
    ParamSpecs all = findLab(scene.lab).parameters(scene);
    if (!session.isOpen()) {
        return all;
    }
    ParamSpecs offered;
    for (const std::string& name : session.step()->controls) {
        if (const auto spec = std::ranges::find(all, name, &ParamSpec::name); spec != all.end()) {
            offered.push_back(ParamSpec(*spec).in(spec->group == group::advanced ? group::show : spec->group));
        }
    }
    return offered;
}

void connectControls(ControlColumn& column, Document& document, LiveReport& live, LessonSession& session,
                     const QList<QAction*>& dataCommands) {
    const auto on = [&](auto signal, const auto& handler) {
        QObject::connect(&column.intents(), signal, &document, handler);
    };
    on(&ControlIntents::dragStarted, &Document::beginGesture);
    on(&ControlIntents::dragFinished, &Document::endGesture);
    on(&ControlIntents::resetRequested, [&](const std::string& name) { document.apply(ResetParameter{name}); });
    on(&ControlIntents::valueSet, [&](const std::string& name, const Value& value, bool continuous) {
        // A control that loses focus as its lab closes has nothing more to say.
        if (!document.scene().has(name)) {
            return;
        }
        if (!document.apply(SetParameters{{{name, value}}}, continuous ? name : "")) {
            column.showRefusal(name);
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
            column.setScene(scene, offeredParameters(live, session), {});
            return;
        }
        const Lab& lab = findLab(scene.lab);
        std::vector<Action> actions = lab.actions(scene);
        for (const QAction* command : scene.data ? dataCommands : QList<QAction*>{}) {
            if (!command->isEnabled()) {
                continue;
            }
            actions.push_back({command->objectName().toStdString(), command->iconText().toStdString(),
                               command->toolTip().toStdString(), group::data});
        }
        column.setScene(scene, lab.parameters(scene), actions);
    };
    refresh();
    QObject::connect(&live, &LiveReport::shownSceneChanged, &column, refresh);
    QObject::connect(&session, &LessonSession::placeChanged, &column, refresh);
    for (const QAction* command : dataCommands) {
        QObject::connect(command, &QAction::enabledChanged, &column, refresh);
    }
    QObject::connect(&live, &LiveReport::learningChanged, &column,
                     [&] { column.setProgress(live.learningProgress()); });
}

}  // namespace credence
