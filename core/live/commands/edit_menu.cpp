#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

// Undo and redo are the scene's. When the scene has no step left, they go on to the lesson editor, if that is open.

bool hasOpenEditor(const Application& app) {
    return app.draft != nullptr && app.isPaneOpen(Pane::Editor);
}

bool canUndo(const Application& app) {
    return app.workspace.history().canUndo() || (hasOpenEditor(app) && app.draft->canUndo());
}

bool canRedo(const Application& app) {
    return app.workspace.history().canRedo() || (hasOpenEditor(app) && app.draft->canRedo());
}

void undo(Application& app) {
    if (app.workspace.history().canUndo()) {
        app.workspace.undo();
    } else {
        app.draft->undo();
    }
}

void redo(Application& app) {
    if (app.workspace.history().canRedo()) {
        app.workspace.redo();
    } else {
        app.draft->redo();
    }
}

bool canTakeTable(const Application& app) {
    const Lab& lab = app.workspace.lab();
    return app.hasCourse() || (app.hasLab(lab.name) && lab.data && lab.data->takesTables() && app.lesson.canEditData());
}

}  // namespace

std::vector<Command> editMenu() {
    return {
        {.id = "undo", .label = "Undo", .icon = Icon::Undo, .keys = {"Ctrl+Z"}, .isEnabled = canUndo, .run = undo},
        {.id = "redo",
         .label = "Redo",
         .icon = Icon::Redo,
         .keys = {"Ctrl+Shift+Z", "Ctrl+Y"},
         .isEnabled = canRedo,
         .run = redo},
        {.id = "copy_page",
         .label = "Copy the page",
         .startsGroup = true,
         .keys = {"Ctrl+Shift+C"},
         .service = "copy_page"},
        {.id = "copy_panel",
         .label = "Copy the panel",
         .isInPanelMenu = true,
         .keys = {"Ctrl+Alt+C"},
         .service = "copy_panel"},
        {.id = "paste",
         .label = "Paste a table…",
         .keys = {"Ctrl+Shift+V"},
         .isEnabled = canTakeTable,
         .service = "paste_table"},
        {.id = "search",
         .label = "Search the course and the labs",
         .startsGroup = true,
         .keys = {"Ctrl+F"},
         .isEnabled = [](const Application& app) { return app.hasCourse() && !app.lesson.isPresenting(); },
         .service = "search"},
        {.id = "reset_lab",
         .label = "Reset this lab",
         .isEnabled = isInLab,
         .run = [](Application& app) { app.workspace.open(app.initialScene()); }},
    };
}

}  // namespace credence::commands
