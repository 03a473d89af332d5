#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

bool showsOwnLesson(const Application& app) {
    return app.lesson.isOpen() && app.lesson.name().empty() && !app.lesson.lesson().homework;
}

/// An empty editor starts on the user's own lesson, if that is open.
void toggleEditor(Application& app) {
    const bool opens = !app.isPaneOpen(Pane::Editor);
    if (opens && showsOwnLesson(app) && app.draft->step() == nullptr) {
        app.draft->start(app.lesson.lesson());
    }
    app.setPaneOpen(Pane::Editor, opens);
}

std::string questionIfUnsaved(const Application& app) {
    return app.draft->isUnsaved() ? "The lesson in the editor is not saved. Discard it?" : "";
}

std::vector<Command> startingDrafts() {
    return {
        {.id = "editor",
         .label = "Lesson editor",
         .keys = {"F8"},
         .isChecked = [](const Application& app) { return app.isPaneOpen(Pane::Editor); },
         .run = toggleEditor},
        {.id = "new_lesson",
         .label = "New lesson",
         .question = questionIfUnsaved,
         .run =
             [](Application& app) {
                 app.draft->start({});
                 app.setPaneOpen(Pane::Editor, true);
             }},
        {.id = "edit_lesson",
         .label = "Edit the open lesson",
         .isEnabled = isInLesson,
         .question = [](const Application& app) { return app.draft->isShown() ? "" : questionIfUnsaved(app); },
         .run =
             [](Application& app) {
                 if (!app.draft->isShown()) {
                     app.draft->start(app.lesson.lesson());
                 }
                 app.setPaneOpen(Pane::Editor, true);
             }},
    };
}

bool hasSteps(const Application& app) {
    return app.draft->step() != nullptr;
}

/// Makes the command a button of the editor, which it opens.
Command inEditor(Command command) {
    command.button = Button::InEditor;
    command.showsButton = [](const Application& /*app*/) { return true; };
    if (command.run) {
        command.run = [run = command.run](Application& app) {
            app.setPaneOpen(Pane::Editor, true);
            run(app);
        };
    }
    return command;
}

Command stepMover(const char* id, const char* label, const char* buttonLabel, int direction) {
    return {.id = id,
            .label = label,
            .buttonLabel = buttonLabel,
            .help = "You can also drag a step in the list.",
            .submenu = "The selected step",
            .isEnabled =
                [direction](const Application& app) {
                    const int to = app.draft->index() + direction;
                    return to >= 0 && to < std::ssize(app.draft->lesson().steps);
                },
            .run = [direction](
                       Application& app) { app.draft->moveStep(app.draft->index(), app.draft->index() + direction); }};
}

std::vector<Command> editingSteps() {
    const std::vector<Command> all{
        {.id = "add_step",
         .label = "Add this as a step",
         .buttonLabel = "Add step",
         .help = "Adds what is on the screen now as a step.",
         .startsGroup = true,
         .keys = {"Ctrl+K"},
         .run = [](Application& app) { app.draft->addStep(); }},
        {.id = "add_slide",
         .label = "Add a slide",
         .buttonLabel = "Add slide",
         .help = "Adds a step of words, maths and images, with no lab.",
         .run = [](Application& app) { app.draft->addSlide(); }},
        {.id = "copy_steps",
         .label = "Copy steps from a lesson…",
         .buttonLabel = "Copy steps…",
         .help = "Copies whole steps from a lesson of the course, or from a file.",
         .service = "copy_steps"},
        {.id = "replace_scene",
         .label = "Update it from the screen",
         .buttonLabel = "Update",
         .help = "Gives the selected step what is on the screen now.",
         .submenu = "The selected step",
         .isEnabled = [](const Application& app) { return hasSteps(app) && !app.lesson.showsSlide(); },
         .run = [](Application& app) { app.draft->replaceScene(); }},
        stepMover("step_up", "Move it earlier", "Earlier", -1),
        stepMover("step_down", "Move it later", "Later", 1),
        {.id = "remove_step",
         .label = "Remove it",
         .buttonLabel = "Remove",
         .help = "Removes the selected step.",
         .submenu = "The selected step",
         .isEnabled = hasSteps,
         .run = [](Application& app) { app.draft->removeStep(); }},
        {.id = "undo_step",
         .label = "Undo in the lesson",
         .buttonLabel = "Undo",
         .help = "Takes back the last change to the lesson.",
         .isEnabled = [](const Application& app) { return app.draft->canUndo(); },
         .run = [](Application& app) { app.draft->undo(); }},
        {.id = "redo_step",
         .label = "Redo in the lesson",
         .buttonLabel = "Redo",
         .help = "Makes that change again.",
         .isEnabled = [](const Application& app) { return app.draft->canRedo(); },
         .run = [](Application& app) { app.draft->redo(); }},
        {.id = "save_lesson",
         .label = "Save my lesson as…",
         .buttonLabel = "Save…",
         .help = "Saves the lesson as one file.",
         .isEnabled = hasSteps,
         .service = "save_lesson"},
    };
    return concatenated(transformed(all, inEditor),
                        {{.id = "import_pdf", .label = "Import a PDF as slides…", .service = "import_pdf"}});
}

std::vector<Command> publishing() {
    const auto hasAnswers = [](const Application& app) { return isInLesson(app) && !app.lesson.lesson().homework; };
    return {
        {.id = "check_lesson",
         .label = "Check the lesson…",
         .startsGroup = true,
         .isEnabled = isInLesson,
         .service = "check_lesson"},
        {.id = "handout", .label = "Export a handout…", .isEnabled = isInLesson, .service = "export_handout"},
        {.id = "print_handout", .label = "Print a handout…", .isEnabled = isInLesson, .service = "print_handout"},
        {.id = "slides", .label = "Export as PDF slides…", .isEnabled = hasAnswers, .service = "export_slides"},
        {.id = "notebook",
         .label = "Export as a Jupyter notebook…",
         .isEnabled = isInLesson,
         .service = "export_notebook"},
        {.id = "scorm", .label = "Export as a SCORM package…", .isEnabled = hasAnswers, .service = "export_scorm"},
        {.id = "homework", .label = "Export as homework…", .isEnabled = isInLesson, .service = "export_homework"},
        {.id = "mark", .label = "Mark a folder…", .isEnabled = isInLesson, .service = "mark"},
    };
}

Command progressReset() {
    return {.id = "reset_progress",
            .label = "Reset my progress…",
            .startsGroup = true,
            .isEnabled = [](const Application& app) { return app.hasCourse() || app.lesson.lesson().homework; },
            .question =
                [](const Application& app) {
                    return app.lesson.lesson().homework ? "Discard your name and your answers to this homework?"
                                                        : "Discard your progress and your answers in the course?";
                },
            .run = [](Application& app) { app.lesson.resetProgress(); }};
}

}  // namespace

std::vector<Command> lessonMenu() {
    std::vector<Command> all = concatenated(startingDrafts(), editingSteps(), publishing());
    for (Command& command : all) {
        command.needsEditor = true;
    }
    all.push_back(progressReset());
    return all;
}

}  // namespace credence::commands
