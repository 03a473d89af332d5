#pragma once

#include <QPlainTextEdit>
#include <QRadioButton>

#include "ui/lesson/step_view.h"

namespace credence {

/// Where the open question is answered, in whichever way its kind asks.
class QuestionBar final : public QWidget {
    Q_OBJECT

public:
    QuestionBar(LessonSession& session, QWidget* parent);

    /// For another step, whose answer it then shows.
    void restart();
    void follow(const StepLook& look);

private:
    QPushButton* addButton(QBoxLayout* row, const char* name, const QString& text,
                           const std::function<void()>& handler);

    LessonSession& session_;
    QBoxLayout* choiceRows_;
    std::vector<std::pair<QRadioButton*, StepView*>> choices_;
    QLineEdit* number_;
    QPlainTextEdit* written_;
    QLabel* note_;
    QPushButton* mean_;
    QPushButton* band_;
    QPushButton* clear_;
    QPushButton* check_;
    QPushButton* hint_;
    QPushButton* reveal_;
};

}  // namespace credence
