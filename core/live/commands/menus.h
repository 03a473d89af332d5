#pragma once

#include "core/live/application.h"

namespace credence::commands {

using Button = Command::Button;

// Each menu's commands, in the order in which they show.
std::vector<Command> fileMenu();
std::vector<Command> editMenu();
std::vector<Command> viewMenu();
std::vector<Command> labMenu();
std::vector<Command> lessonMenu();
std::vector<Command> presentMenu();
std::vector<Command> helpMenu();
/// These have only a button, a key, or an entry in a panel's own menu.
std::vector<Command> inNoMenu();

// Conditions that several commands share.
inline bool isInLesson(const Application& app) {
    return app.lesson.isOpen();
}

inline bool isInLab(const Application& app) {
    return !app.lesson.isOpen();
}

/// False on a slide, and wherever the fit would give an answer away.
inline bool canShowFit(const Application& app) {
    return isInLab(app) || app.lesson.canExplore();
}

}  // namespace credence::commands
