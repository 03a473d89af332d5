#include "ui/lesson/homework_bar.h"

#include "ui/style/widgets.h"

namespace credence {

HomeworkBar::HomeworkBar(LessonSession& session, QWidget* parent) : QWidget(parent) {
    QLineEdit* name = named("student", new QLineEdit(this));
    QLabel* count = sharingRow(plainLabel("answered", this, QPalette::PlaceholderText));
    QPushButton* handIn = named("hand_in", new QPushButton(tr("Hand in…"), this));
    name->setAccessibleName(tr("Your name"));
    name->setPlaceholderText(tr("Your name or number"));
    name->setMaxLength(100);
    name->setFixedSize(220, 28);
    handIn->setFixedHeight(28);
    rowOf(this, {name, {count, 1}, handIn}, 10, {16, 2, 16, 6});
    const auto takeName = [=, &session] { session.setStudent(name->text().toStdString()); };
    connect(name, &QLineEdit::editingFinished, this, takeName);
    connect(handIn, &QPushButton::clicked, this, [=, this] {
        takeName();
        emit handInRequested();
    });
    connect(&session, &LessonSession::placeChanged, this,
            [=, &session] { name->setText(QString::fromStdString(session.work().student)); });
    connect(&session, &LessonSession::coverChanged, this, [=, this, &session] {
        setVisible(session.isOpen() && session.lesson().homework);
        count->setText(QString::fromStdString(session.answeredText()));
    });
    hide();
}

}  // namespace credence
