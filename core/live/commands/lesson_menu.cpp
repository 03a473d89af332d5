#include "core/live/commands/menus.h"

namespace credence::commands {

std::vector<Command> lessonMenu() {
    return {
        {.id = "editor",
         .label = "Lesson editor",
         .keys = {"F8"},
         .isChecked = [](const Application& app) { return app.isPaneOpen(Pane::Editor); },
         .service = "toggle_editor"},
        {.id = "add_step", .label = "Add this as a step", .keys = {"Ctrl+K"}, .service = "add_step"},
        {.id = "new_lesson", .label = "New lesson", .service = "new_lesson"},
        {.id = "edit_lesson", .label = "Edit the open lesson", .isEnabled = isInLesson, .service = "edit_lesson"},
        {.id = "save_lesson", .label = "Save my lesson…", .service = "save_lesson"},
        {.id = "handout",
         .label = "Export a handout…",
         .startsGroup = true,
         .isEnabled = isInLesson,
         .service = "export_handout"},
        {.id = "homework", .label = "Export as homework…", .isEnabled = isInLesson, .service = "export_homework"},
        {.id = "mark", .label = "Mark a folder…", .isEnabled = isInLesson, .service = "mark"},
        {.id = "reset_progress",
         .label = "Reset my progress…",
         .startsGroup = true,
         .isEnabled = [](const Application& app) { return app.hasCourse() || app.lesson.lesson().homework; },
         .question =
             [](const Application& app) {
                 return app.lesson.lesson().homework ? "Discard your name and your answers to this homework?"
                                                     : "Discard your progress and your answers in the course?";
             },
         .run = [](Application& app) { app.lesson.resetProgress(); }},
    };
}

}  // namespace credence::commands
