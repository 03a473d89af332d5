#pragma once

#include "ui/shell/main_window.h"

namespace credence {

/// Shows the application's commands as the window's menus and keys, and as each panel's own menu.
class Menus final : public QObject {
public:
    explicit Menus(MainWindow& window);

    QAction* action(const std::string& id) const { return actions_.at(id); }

private:
    void addMenu(const MenuView& view, const QString& title);
    void addAction(QAction* action, const CommandView& command);
    void addRecentFiles(QMenu& menu, const QString& title);
    void follow(const std::vector<CommandView>& commands);
    void followAll();
    void showPanelMenu(const std::string& slot, QPoint position);

    MainWindow& window_;
    WindowApplication& app_;
    std::map<std::string, QAction*> actions_;  // by command
};

}  // namespace credence
