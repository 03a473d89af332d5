#include "ui/lesson/homework_bar.h"

#include "ui/style/widgets.h"

namespace credence {
namespace {

QLineEdit* studentField(const char* name, const QString& label, const QString& placeholder, int width) {
    QLineEdit* field = named(name, new QLineEdit);
    field->setAccessibleName(label);
    field->setPlaceholderText(placeholder);
    field->setMaxLength(100);
    field->setFixedHeight(28);
    field->setMaximumWidth(width);
    return field;
}

QPushButton* homeworkButton(const char* name, const QString& text) {
    QPushButton* button = named(name, new QPushButton(text));
    button->setFixedHeight(28);
    return button;
}

}  // namespace

HomeworkBar::HomeworkBar(LessonSession& session, QWidget* parent) : QWidget(parent) {
    QLineEdit* name = studentField("student", tr("Your name"), tr("Your name"), 220);
    QLineEdit* id = studentField("student_id", tr("Your student ID"), tr("Student ID (optional)"), 160);
    QLabel* count = sharingRow(plainLabel("answered", this, QPalette::PlaceholderText));
    QPushButton* handIn = homeworkButton("hand_in", tr("Hand in…"));

    auto* nameCheck = new QWidget(this);
    QLabel* question = paragraph("name_question", nameCheck);
    QPushButton* same = homeworkButton("same_student", tr("Yes, correct my name"));
    QPushButton* another = homeworkButton("another_student", tr("No, I am another student"));
    rowOf(nameCheck, {{question, 1}, same, another}, 10);
    columnOf(this, {rowOf(nullptr, {{name, 1}, {id, 1}, {count, 1}, handIn}, 10), nameCheck}, 6, {16, 2, 16, 6});

    const auto takeName = [=, &session] { session.setStudent(name->text().toStdString()); };
    const auto takeId = [=, &session] { session.setStudentId(id->text().toStdString()); };
    connect(name, &QLineEdit::editingFinished, this, takeName);
    connect(id, &QLineEdit::editingFinished, this, takeId);
    connect(same, &QPushButton::clicked, this, [&session] { session.confirmName(true); });
    connect(another, &QPushButton::clicked, this, [&session] { session.confirmName(false); });
    connect(handIn, &QPushButton::clicked, this, [=, this] {
        takeId();
        takeName();
        emit handInRequested();
    });
    connect(&session, &LessonSession::placeChanged, this, [=, &session] {
        name->setText(QString::fromStdString(session.typedName()));
        id->setText(QString::fromStdString(session.work().studentId));
    });
    connect(&session, &LessonSession::coverChanged, this, [=, this, &session] {
        setVisible(session.isOpen() && session.lesson().homework);
        count->setText(QString::fromStdString(session.answeredText()));
        question->setText(QString::fromStdString(session.nameQuestion()));
        nameCheck->setVisible(!question->text().isEmpty());
        id->setEnabled(question->text().isEmpty());
    });
    hide();
}

}  // namespace credence
