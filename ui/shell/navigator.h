#pragma once

#include "core/live/navigation.h"
#include "ui/lesson/lesson_session.h"

namespace credence {

/// The course and the labs under their sections, with a search through both. Choosing one opens it.
class Navigator final : public QWidget {
    Q_OBJECT
public:
    Navigator(Application& app, LessonSession& session, QWidget* parent);

    void startSearch();

private:
    void fill();
    void openRow(int row);

    Application& app_;
    LessonSession& session_;
    QLineEdit* search_;
    QToolButton* courseTab_;
    QToolButton* labsTab_;
    QListWidget* list_;
    std::vector<NavigationRow> rows_;
};

}  // namespace credence
