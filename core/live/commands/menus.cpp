#include "core/live/commands/menus.h"

namespace credence {

const std::vector<CommandMenu>& commandMenus() {
    static const std::vector<CommandMenu> menus{
        {.title = "File", .commands = commands::fileMenu()},
        {.title = "Edit", .commands = commands::editMenu()},
        {.title = "View", .commands = commands::viewMenu()},
        {.title = "Lab", .commands = commands::labMenu()},
        {.title = "Lesson", .commands = commands::lessonMenu()},
        {.title = "Present", .commands = commands::presentMenu()},
        {.title = "Help", .commands = commands::helpMenu()},
        {.title = "", .commands = commands::inNoMenu()},
    };
    return menus;
}

}  // namespace credence
