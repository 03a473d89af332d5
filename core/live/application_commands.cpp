// How the application finds, shows and runs the entries of the table of commands.

#include "core/engine/editing.h"
#include "core/live/application.h"

namespace credence {
namespace {

/// A page cannot take these keys, or should leave them to the browser because its users rely on them.
bool isKeptByBrowsers(const std::string& key) {
    static const std::vector<std::string> kept = splitList(
        "F1 Shift+F1 F5 Shift+F5 F6 F7 F10 F11 Ctrl+D Ctrl+F Ctrl+L Ctrl+P Ctrl+R Ctrl+T Ctrl+U Ctrl+Shift+V", ' ');
    const bool switchesTabsOrZoom = key.size() == 6 && key.starts_with("Ctrl+") && std::isdigit(key.back()) != 0;
    return switchesTabsOrZoom || std::ranges::count(kept, key) > 0;
}

const std::vector<const Command*>& everyCommand() {
    static const std::vector<const Command*> all = [] {
        std::vector<const Command*> found;
        for (const CommandMenu& menu : commandMenus()) {
            append(found, transformed(menu.commands, [](const Command& command) { return &command; }));
        }
        return found;
    }();
    return all;
}

const Command& commandWithId(const std::string& id) {
    const auto found = std::ranges::find(everyCommand(), id, &Command::id);
    if (found == everyCommand().end()) {
        throw InputError(unknownName("command", id, transformed(everyCommand(), &Command::id)), ErrorCode::UnknownName);
    }
    return **found;
}

}  // namespace

bool Application::exists(const Command& command) const {
    return (command.service.empty() || offers(command.service)) && (!command.needsEditor || draft != nullptr);
}

bool Application::isEnabled(const Command& command) const {
    const bool isHidden = command.isHidden && command.isHidden(*this);
    return exists(command) && !isHidden && (!command.isEnabled || command.isEnabled(*this));
}

std::vector<std::string> Application::keysOf(const Command& command) const {
    std::vector<std::string> keys = command.keys;
    if (platform_ == Platform::Page) {
        std::erase_if(keys, isKeptByBrowsers);
        append(keys, command.pageKeys);
    }
    if (lesson.isPresenting()) {
        append(keys, command.presentingKeys);
    }
    return keys;
}

CommandView Application::viewOf(const Command& command) const {
    CommandView view{.id = command.id,
                     .label = command.label,
                     .buttonLabel = command.buttonLabel,
                     .help = command.help,
                     .icon = command.icon,
                     .keys = keysOf(command),
                     .isEnabled = isEnabled(command),
                     .isChecked = command.isChecked ? std::optional(command.isChecked(*this)) : std::nullopt,
                     .isHidden = command.isHidden && command.isHidden(*this),
                     .submenu = command.submenu,
                     .startsGroup = command.startsGroup};
    if (command.adjust) {
        command.adjust(*this, view);
    }
    if (view.buttonLabel.empty()) {
        view.buttonLabel = view.label;
    }
    return view;
}

CommandView Application::commandView(const std::string& id) const {
    return viewOf(commandWithId(id));
}

std::vector<CommandView> Application::enabledCommands(const std::vector<std::string>& ids) const {
    return filtered(transformed(ids, [this](const std::string& id) { return commandView(id); }),
                    &CommandView::isEnabled);
}

std::vector<MenuView> Application::menus() const {
    std::vector<MenuView> views;
    for (const CommandMenu& menu : commandMenus()) {
        MenuView view{.title = menu.title};
        for (const Command& command : menu.commands) {
            if (exists(command)) {
                view.entries.push_back(viewOf(command));
            }
        }
        if (!view.title.empty() && !view.entries.empty()) {
            views.push_back(std::move(view));
        }
    }
    return views;
}

std::vector<CommandView> Application::panelMenu() const {
    const auto belongs = [&](const Command* command) { return command->isInPanelMenu && isEnabled(*command); };
    return transformed(filtered(everyCommand(), belongs), [&](const Command* command) { return viewOf(*command); });
}

std::vector<CommandView> Application::keyOnlyCommands() const {
    const auto hasKey = [](const Command& command) { return !command.keys.empty(); };
    return transformed(filtered(commandMenus().back().commands, hasKey),
                       [&](const Command& command) { return viewOf(command); });
}

std::vector<CommandView> Application::buttons(Command::Button place) const {
    const auto shows = [&](const Command* command) {
        if (command->button != place || !exists(*command)) {
            return false;
        }
        return command->showsButton ? command->showsButton(*this) : isEnabled(*command);
    };
    return transformed(filtered(everyCommand(), shows), [&](const Command* command) { return viewOf(*command); });
}

std::optional<std::string> Application::commandForKey(const std::string& key) const {
    for (const Command* command : everyCommand()) {
        if (std::ranges::count(keysOf(*command), key) > 0 && isEnabled(*command)) {
            return command->id;
        }
    }
    return std::nullopt;
}

void Application::run(const std::string& id, const std::string& panel) {
    const Command& command = commandWithId(id);
    if (!isEnabled(command)) {
        // A button can stay on the screen for a frame after its lab has closed.
        return say(fmt::format("“{}” cannot be used here.", command.label), true);
    }
    activePanel_ = panel.empty() ? panelInUse() : panel;
    if (activePanel_.empty() && live.report() && !live.report()->panels.empty()) {
        activePanel_ = live.report()->panels.front().slot();
    }
    if (const std::string question = command.question ? command.question(*this) : ""; !question.empty()) {
        return serve({.service = "confirm", .argument = id, .question = question});
    }
    carryOut(command);
}

std::string Application::activeSlot() const {
    if (!live.report()) {
        return activePanel_;
    }
    const std::vector<Panel>& panels = live.report()->panels;
    const auto named = std::ranges::find(panels, activePanel_, &Panel::name);
    return named == panels.end() ? activePanel_ : named->slot();
}

void Application::runConfirmed(const std::string& id) {
    carryOut(commandWithId(id));
}

void Application::carryOut(const Command& command) {
    try {
        if (command.run) {
            command.run(*this);
        } else {
            serve({.service = command.service, .argument = command.argument.empty() ? activePanel_ : command.argument});
        }
    } catch (const Error& error) {
        say(error.what(), true);
    }
    viewsChanged();
}

std::vector<Action> Application::controlActions() const {
    if (lesson.isOpen()) {
        return {};
    }
    const Scene& scene = live.shownScene();
    const Lab& lab = findLab(scene.lab);
    std::vector<Action> actions =
        lab.interacting.actions != nullptr ? lab.interacting.actions(scene) : std::vector<Action>{};
    const auto addButtons = [&](Command::Button place, const char* heading) {
        for (const CommandView& button : buttons(place)) {
            actions.push_back({.name = button.id, .label = button.buttonLabel, .help = button.help, .group = heading});
        }
    };
    if (scene.data) {
        addButtons(Command::Button::AmongDataControls, group::data);
    }
    addButtons(Command::Button::AmongModelControls, group::model);
    return actions;
}

void Application::runControlAction(const std::string& name) {
    const auto commands =
        concatenated(buttons(Command::Button::AmongDataControls), buttons(Command::Button::AmongModelControls));
    if (std::ranges::count(commands, name, &CommandView::id) > 0) {
        run(name);
    } else {
        workspace.apply(RunAction{name});
    }
}

}  // namespace credence
