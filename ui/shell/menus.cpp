#include "ui/shell/menus.h"

#include "ui/style/widgets.h"

namespace credence {
namespace {

constexpr auto plainLabelProperty = "plainLabel";

/// Gives each entry of one menu its own underlined letter, which is the start of a word where possible.
class Mnemonics {
public:
    QString added(const std::string& plain) {
        QString label = translated(plain).replace('&', "&&");
        for (const bool onlyInitials : {true, false}) {
            for (qsizetype i = 0; i < label.size(); ++i) {
                const bool suits = label[i].isLetter() && (!onlyInitials || i == 0 || label[i - 1].isSpace());
                if (suits && taken_.insert(label[i].toLower()).second) {
                    return label.insert(i, '&');
                }
            }
        }
        return label;
    }

private:
    std::set<QChar> taken_;
};

QList<QKeySequence> shortcutsOf(const CommandView& command) {
    QList<QKeySequence> shortcuts;
    for (const std::string& key : command.keys) {
        shortcuts << QKeySequence(QString::fromStdString(key));
    }
    return shortcuts;
}

}  // namespace

Menus::Menus(MainWindow& window) : QObject(&window), window_(window), app_(window.application()) {
    Mnemonics mnemonics;
    for (const MenuView& menu : app_.menus()) {
        addMenu(menu, mnemonics.added(menu.title));
    }
    for (const CommandView& command : app_.keyOnlyCommands()) {
        addAction(new QAction(this), command);
    }
    followAll();

    connect(&app_, &WindowApplication::viewsChanged, this, &Menus::followAll);
    const auto followPlayback = [this] { follow(app_.buttons(Command::Button::InTransportBar)); };
    connect(&window.live(), &LiveReport::reportChanged, this, followPlayback);
    connect(&window.live(), &LiveReport::playbackChanged, this, followPlayback);
    connect(&window.page().plots().intents(), &PlotIntents::menuRequested, this, &Menus::showPanelMenu);
}

void Menus::addMenu(const MenuView& view, const QString& title) {
    QMenu* menu = window_.menuBar()->addMenu(title);
    std::map<std::string, QMenu*> submenus{{"", menu}};
    std::map<std::string, Mnemonics> mnemonics;
    for (const CommandView& command : view.entries) {
        if (command.startsGroup) {
            menu->addSeparator();
        }
        if (!submenus.contains(command.submenu)) {
            submenus[command.submenu] = menu->addMenu(mnemonics[""].added(command.submenu));
        }
        const QString label = mnemonics[command.submenu].added(command.label);
        if (command.id == recentFilesCommand) {
            addRecentFiles(*menu, label);
            continue;
        }
        addAction(submenus[command.submenu]->addAction(label), command);
    }
}

void Menus::addAction(QAction* action, const CommandView& command) {
    named(command.id, action)->setProperty(plainLabelProperty, QString::fromStdString(command.label));
    action->setCheckable(command.isChecked.has_value());
    connect(action, &QAction::triggered, this, [this, id = command.id] { app_.run(id); });
    // The window has it too, so that its key works while the menu bar is hidden.
    window_.addAction(action);
    actions_[command.id] = action;
}

void Menus::addRecentFiles(QMenu& menu, const QString& title) {
    QMenu* recent = menu.addMenu(title);
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : SceneFiles::recent()) {
            named(recentFilesCommand, recent->addAction(QString(path).replace('&', "&&"), this,
                                                        [this, path] { window_.files().open(path); }));
        }
        recent->setEnabled(!recent->isEmpty());
    });
}

void Menus::follow(const std::vector<CommandView>& commands) {
    for (const CommandView& command : commands) {
        if (!actions_.contains(command.id)) {
            continue;
        }
        QAction* shown = actions_.at(command.id);
        if (const QString label = QString::fromStdString(command.label); shown->property(plainLabelProperty) != label) {
            shown->setProperty(plainLabelProperty, label);
            shown->setText(translated(command.label));
        }
        shown->setVisible(!command.isHidden);
        shown->setEnabled(command.isEnabled);
        shown->setChecked(command.isChecked.value_or(false));
        shown->setShortcuts(shortcutsOf(command));
    }
}

void Menus::followAll() {
    follow(app_.keyOnlyCommands());
    for (const MenuView& menu : app_.menus()) {
        follow(menu.entries);
    }
}

void Menus::showPanelMenu(const std::string& slot, QPoint position) {
    QMenu* menu = named("panel_menu", oneOff<QMenu>(&window_));
    Mnemonics mnemonics;
    for (const CommandView& command : app_.panelMenu()) {
        named(command.id, menu->addAction(mnemonics.added(command.label), this,
                                          [this, id = command.id, slot] { app_.run(id, slot); }));
    }
    menu->addSeparator();
    std::set<std::string> listed;
    const auto report = window_.session().shownReport();
    for (const Panel& panel : report->panels) {
        for (const Mark& mark : panel.marks) {
            if (panel.slot() != slot || mark.legend.empty() || !listed.insert(mark.layer).second) {
                continue;
            }
            const auto toggle = [this, slot, layer = mark.layer] { app_.workspace.apply(ToggleLayer{slot, layer}); };
            QAction* layerSwitch =
                named("layer", menu->addAction(translated(mark.legend).replace('&', "&&"), this, toggle));
            layerSwitch->setCheckable(true);
            layerSwitch->setChecked(panel.shows(mark));
        }
    }
    menu->popup(position);
}

}  // namespace credence
