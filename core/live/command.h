#pragma once

#include "core/live/views.h"

namespace credence {

class Application;

/// Something that the user can ask for. The menus, buttons, keys and help of both front ends are made from these.
struct Command {
    /// Where it has a button, besides any entry in a menu.
    enum class Button {
        None,
        BesideTitle,
        AmongDataControls,
        AmongModelControls,
        InTransportBar,
        InQuestionBar,
        InEditor
    };

    std::string id;
    std::string label;
    std::string buttonLabel;  ///< If it is empty, the button has the label.
    std::string help;
    std::optional<Icon> icon;
    Button button = Button::None;
    std::string submenu;
    bool startsGroup = false;
    bool isInPanelMenu = false;
    bool needsEditor = false;  ///< If so, it exists only in a front end with a lesson editor.

    std::vector<std::string> keys;            ///< The page leaves out those that a browser keeps for itself.
    std::vector<std::string> presentingKeys;  ///< They work as well while presenting.
    std::vector<std::string> pageKeys;        ///< They work as well in the page.

    // Each of these may be left empty.
    std::function<bool(const Application&)> isEnabled;
    std::function<bool(const Application&)> isChecked;
    std::function<bool(const Application&)> isHidden;
    /// Whether its button shows. Without this, it shows while the command is enabled.
    std::function<bool(const Application&)> showsButton;
    /// Changes the words or the icon to suit the moment, as "Play" becomes "Pause".
    std::function<void(const Application&, CommandView&)> adjust;
    /// What the user must agree to before it runs, unless that is empty.
    std::function<std::string(const Application&)> question;

    // A command has either `run`, or a service. One with a service exists only in a front end that offers that service.
    std::function<void(Application&)> run;
    std::string service;
    std::string argument;  ///< For the service. If it is empty, the service gets the active panel.
};

/// A front end shows this command as a submenu of the files that it opened last.
inline constexpr auto recentFilesCommand = "recent";

struct CommandMenu {
    std::string title;  ///< Empty for the commands that are in no menu.
    std::vector<Command> commands;
};

/// Every command, with those that are in no menu last. The labs must have been added before the first call.
const std::vector<CommandMenu>& commandMenus();

}  // namespace credence
