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
        std::vector<GlossaryTerm> terms;
    };

    /// Empty until the user has opened a lesson of their own.
    QString ownTitle() const;
    void loadCourse();
    void fill();
    /// Lists the glossary's entries that have all the words, with their definitions.
    void addTerms(const QStringList& words);
    void markOpenEntry();
    void openRow(int row);

    Document& document_;
    LessonSession& session_;
    QLineEdit* search_;
    QToolButton* courseTab_;
    QToolButton* labsTab_;
    QListWidget* list_;
    std::vector<Entry> entries_;
    std::optional<std::pair<Lesson, int>> ownLesson_;  // the last that was open, and its step
    QString listedOwnTitle_;
};

}  // namespace credence
