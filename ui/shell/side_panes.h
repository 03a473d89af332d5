#pragma once

#include "ui/shell/main_window.h"

namespace credence {

/// Decides which of the columns beside the page show. The window never grows to hold one: those that do not fit fold
/// away, and come back when there is room. The one that was opened last has first claim.
class SidePanes final : public QObject {
public:
    /// Each is checkable, and checked while its pane is open.
    struct Switches {
        QAction* editor;
        QAction* controls;
        QAction* table;
        QAction* navigator;
    };

    SidePanes(MainWindow& window, Switches switches, QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Pane {
        QAction* action;
        QWidget* widget;
        bool crowdedOut = false;
    };

    /// Whether its content shows elsewhere.
    bool standsAside(const Pane& pane) const;
    void fitSwitches();
    void arrange();

    MainWindow& window_;
    std::vector<Pane> panes_;  ///< In order of their claim to room.
    const QWidget* newest_ = nullptr;
    bool fitting_ = false;
};

}  // namespace credence
