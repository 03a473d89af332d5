#pragma once

#include "ui/style/qt.h"

namespace credence {

class MainWindow;
class NotesWindow;
class PresenterOverlay;

/// What presenting does to the window: the full screen, the overlay of the presenter's tools, and the speaker's notes.
class PresenterScreen final : public QObject {
public:
    explicit PresenterScreen(MainWindow& window);

    /// Their keys then work in the notes' window too.
    void shareKeys(const QList<QAction*>& actions);

private:
    void showNotes();
    void follow();

    MainWindow& window_;
    PresenterOverlay* overlay_;
    NotesWindow* notes_;
    bool presenting_ = false;
    Qt::WindowStates stateBefore_;
};

}  // namespace credence
