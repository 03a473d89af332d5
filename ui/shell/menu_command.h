#pragma once

#include <QMenu>
#include <functional>

namespace credence {

/// A menu entry whose key also works while the menu bar is hidden.
inline QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& key,
                           const std::function<void()>& handler) {
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setIconVisibleInMenu(false);
    QObject::connect(action, &QAction::triggered, menu, handler);
    if (!key.isEmpty()) {
        menu->parentWidget()->window()->addAction(action);
    }
    return action;
}

}  // namespace credence
