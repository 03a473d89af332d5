#pragma once

#include <QPlainTextEdit>
#include <QRadioButton>

#include "ui/lesson/command_row.h"
#include "ui/lesson/step_view.h"

namespace credence {

/// Where the open question is answered, in whichever way its kind asks.
class QuestionBar final : public QWidget {
    Q_OBJECT

public:
    QuestionBar(Application& app, LessonSession& session, QWidget* parent);

    /// For another step, whose answer it then shows.
    void restart();
    void follow(const StepLook& look);

private:
    Application& app_;
    LessonSession& session_;
    QBoxLayout* choiceRows_;
    std::vector<std::pair<QRadioButton*, StepView*>> choices_;
    QLineEdit* number_;
    QPlainTextEdit* written_;
    QLabel* note_;
    CommandRow* buttons_;
    CommandRow* reveal_;
};

}  // namespace credence
