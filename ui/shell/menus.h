#pragma once

#include "ui/shell/main_window.h"

namespace credence {

/// The window's commands: its menus, their keys, the buttons beside the title and the panels' context menu.
class Menus final : public QObject {
    Q_OBJECT

public:
    explicit Menus(MainWindow& window);

    /// The commands that also stand among a lab's data controls.
    QList<QAction*> dataCommands() const { return {open_, columns_, folderButton_, openTest_, table_}; }

private:
    void makeFileMenu();
    /// Whether Save means the editor's lesson, and not the scene.
    bool isWritingLesson() const;
    void makeEditMenu();
    void makeViewMenu();
    void makeThemeMenu(QMenu* menu);
    void makeLabMenu();
    void makeLessonMenu();
    void makeHelpMenu();
    /// Asks first if that would drop unsaved steps.
    void startDraft(const Lesson& lesson);
    void confirm(const QString& title, const QString& words, const std::function<void()>& discard);
    void followPlace();
    void showPanelMenu(const std::string& slot, QPoint position);
    void follow();

    MainWindow& window_;
    Document& document_;
    QAction* open_ = nullptr;
    QAction* folderButton_ = nullptr;  // the menu's own entry works in any lab
    QAction* columns_ = nullptr;
    QAction* openTest_ = nullptr;
    std::vector<std::pair<const Lab*, QAction*>> outputs_;
    QAction* predict_ = nullptr;
    QAction* export_ = nullptr;
    QAction* pin_ = nullptr;
    QAction* table_ = nullptr;
    QAction* labs_ = nullptr;
    QAction* controls_ = nullptr;
    QAction* learn_ = nullptr;
    QAction* editor_ = nullptr;
    QList<QAction*> lessonOnly_;
    std::map<const Lab*, QAction*> tryIn_;
};

}  // namespace credence
