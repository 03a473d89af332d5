#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

/// Makes the command a switch for that pane.
Command switchFor(Pane pane, Command command) {
    command.isChecked = [pane](const Application& app) { return app.isPaneOpen(pane); };
    command.run = [pane](Application& app) { app.setPaneOpen(pane, !app.isPaneOpen(pane)); };
    return command;
}

std::vector<Command> paneSwitches() {
    return {
        switchFor(Pane::Navigator,
                  {.id = "labs",
                   .label = "Course and labs",
                   .buttonLabel = "Contents",
                   .icon = Icon::LeftColumn,
                   .keys = {"F9"},
                   .isEnabled = [](const Application& app) { return app.hasCourse() && !app.lesson.isPresenting(); }}),
        switchFor(Pane::Controls, {.id = "controls",
                                   .label = "Controls",
                                   .icon = Icon::RightColumn,
                                   .keys = {"F10"},
                                   .isEnabled = &Application::hasControlColumn}),
        switchFor(Pane::Table, {.id = "table",
                                .label = "Data table",
                                .buttonLabel = "Table",
                                .help = "Shows the points as a table that you can edit.",
                                .button = Button::AmongDataControls,
                                .keys = {"Ctrl+T"},
                                .isEnabled = &Application::hasDataTable}),
    };
}

std::vector<Command> plotCommands() {
    return {
        {.id = "pin",
         .label = "Pin the curves",
         .buttonLabel = "Pin",
         .help = "Keeps a faint copy of the present curves to compare with.",
         .icon = Icon::Pin,
         .button = Button::BesideTitle,
         .startsGroup = true,
         .keys = {"Ctrl+P"},
         .isEnabled = isInLab,
         .isChecked = [](const Application& app) { return app.workspace.scene().pinned != nullptr; },
         .run = [](Application& app) { app.workspace.apply(SetPinned{!app.workspace.scene().pinned}); }},
        {.id = "fill",
         .label = "Fill the page with the panel",
         .isInPanelMenu = true,
         .keys = {"Ctrl+M"},
         .isEnabled = [](const Application& app) { return !app.lesson.showsSlide(); },
         .adjust =
             [](const Application& app, CommandView& view) {
                 if (!app.workspace.scene().view.focus.empty()) {
                     view.label = "Show all panels";
                 }
             },
         .run = [](Application& app) { app.workspace.apply(ToggleFocus{app.activeSlot()}); }},
        {.id = "reset_view",
         .label = "Reset zoom and layers",
         .isInPanelMenu = true,
         .keys = {"Ctrl+0"},
         .run = [](Application& app) { app.workspace.apply(SetView{{.panels = app.workspace.scene().view.panels}}); }},
    };
}

std::vector<Command> appearance() {
    std::vector<Command> all;
    for (const Theme& theme : allThemes()) {
        std::string label = theme.name;
        label.front() = static_cast<char>(std::toupper(label.front()));
        all.push_back({.id = "theme_" + theme.name,
                       .label = label,
                       .submenu = "Theme",
                       .startsGroup = all.empty(),
                       .isChecked = [&theme](const Application& app) { return app.theme == &theme; },
                       .service = "set_theme",
                       .argument = theme.name});
    }
    all.push_back({.id = "full_screen", .label = "Full screen", .keys = {"F11"}, .service = "full_screen"});
    return all;
}

}  // namespace

std::vector<Command> viewMenu() {
    return concatenated(paneSwitches(), plotCommands(), appearance());
}

}  // namespace credence::commands
