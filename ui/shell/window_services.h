#pragma once

namespace credence {

class MainWindow;

/// Gives the window's application what only a desktop can do: its dialogs, its files and its clipboard.
void provideServices(MainWindow& window);

}  // namespace credence
