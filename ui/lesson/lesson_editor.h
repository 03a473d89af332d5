#pragma once

#include "ui/lesson/draft.h"

namespace credence {

/// The column in which a teacher writes a lesson.
class LessonEditor final : public QScrollArea {
    Q_OBJECT
public:
    LessonEditor(Draft& draft, LessonSession& session, LiveReport& live, QWidget* parent);

signals:
    void saveRequested();

private:
    using Text = std::string LessonStep::*;
    using Names = std::vector<std::string> LessonStep::*;

    QLayout* makeStepButtons();
    void addText(const char* name, const QString& label, const QString& hint, int lines, Text member);
    QListWidget* addChecklist(const char* name, const QString& label, Names member);
    void showDraft();
    void showStepNames();
    void showLayers();

    Draft& draft_;
    LessonSession& session_;
    LiveReport& live_;
    QLineEdit* title_;
    QListWidget* steps_;
    QWidget* fields_;
    std::vector<std::pair<QPlainTextEdit*, Text>> texts_;
    QListWidget* controls_;
    QListWidget* layers_;
    QLabel* fault_;
};

}  // namespace credence
