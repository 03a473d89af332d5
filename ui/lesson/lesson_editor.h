#pragma once

#include <QListWidget>

#include "ui/lesson/editor_form.h"

namespace credence {

/// The column in which a teacher writes a lesson. The window is its preview.
class LessonEditor final : public QWidget {
    Q_OBJECT

public:
    LessonEditor(Draft& draft, LessonSession& session, LiveReport& live, QWidget* parent);

signals:
    void saveRequested();

private:
    QLayout* makeStepButtons();
    EditorForm* addPage(QBoxLayout* tabs, const char* name, const QString& label);
    void fillWordsPage(EditorForm& page);
    void fillMathsPage(EditorForm& page);
    void fillQuestionPage(EditorForm& page);
    void fillLessonPage(EditorForm& page);
    void askForPicture(QPlainTextEdit* field);
    EditorForm::Checkables controls() const;
    EditorForm::Checkables layers() const;
    void follow(bool afresh);
    void showFault(const QString& why);

    Draft& draft_;
    LessonSession& session_;
    LiveReport& live_;
    QListWidget* steps_;
    QLabel* fault_;
    QScrollArea* scroll_;
    std::vector<EditorForm*> pages_;
};

}  // namespace credence
