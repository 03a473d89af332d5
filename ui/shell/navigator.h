#pragma once

#include "ui/lesson/lesson_session.h"

namespace credence {

/// The course and the labs under their sections, with a search through both. Choosing one opens it.
class Navigator final : public QWidget {
    Q_OBJECT
public:
    Navigator(Document& document, LessonSession& session, QWidget* parent);

    void startSearch();

private:
    struct Entry {
        bool isLesson;
        std::string name;
        QString title;
        QString section;
        QStringList texts;  // to search: one for each step
    };

    void loadCourse();
    void fill();
    void markOpenEntry();
    void openRow(int row);

    Document& document_;
    LessonSession& session_;
    QLineEdit* search_;
    QToolButton* courseTab_;
    QToolButton* labsTab_;
    QListWidget* list_;
    std::vector<Entry> entries_;
};

}  // namespace credence
