#include "core/live/commands/menus.h"

namespace credence::commands {

std::vector<Command> helpMenu() {
    return {
        {.id = "keys", .label = "Mouse, touch and keys…", .keys = {"F1"}, .service = "show_keys"},
        {.id = "course_guide",
         .label = "Guide to the course…",
         .keys = {"Shift+F1"},
         .adjust =
             [](const Application& app, CommandView& view) {
                 if (!app.hasCourse()) {
                     view.label = "Glossary…";
                 }
             },
         .service = "show_guide"},
        {.id = "about", .label = "About Credence…", .service = "show_about"},
    };
}

}  // namespace credence::commands
