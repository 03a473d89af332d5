#pragma once

#include "ui/style/qt.h"

namespace credence {

class MainWindow;
class NotesWindow;
class StageOverlay;

/// The commands that walk through a lesson, and presenting with its keys and tools.
class PresentMenu final : public QObject {
    Q_OBJECT
public:
    explicit PresentMenu(MainWindow& window);

    /// Those that stand beside the title.
    QAction* back() const { return back_; }
    QAction* forward() const { return forward_; }
    QAction* resetStep() const { return resetStep_; }
    QAction* explore() const { return explore_; }
    QAction* why() const { return why_; }
    QAction* present() const { return present_; }

private:
    void setPresenting(bool presenting);
    /// A clicker's first press on a blank screen only brings the page back.
    void click(int direction);
    void escape();
    void follow();

    MainWindow& window_;
    StageOverlay* overlay_;
    QAction* present_;
    QAction* forward_;
    QAction* back_;
    QAction* resetStep_;
    QAction* explore_;
    QAction* why_;
    NotesWindow* notes_;
    QAction* blank_;
    QAction* pen_;
    QAction* spotlight_;
    QList<QAction*> onStageOnly_;
    Qt::WindowStates stateBefore_;
};

}  // namespace credence
