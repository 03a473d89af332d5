#include "ui/lesson/notes_window.h"

#include <QScreen>
#include <QTime>

#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

NotesWindow::NotesWindow(LessonSession& session, LiveReport& live, QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      place_(plainLabel("notes_place", this)),
      clock_(plainLabel("clock", this)),
      notes_(new StepView("notes", session, this)),
      next_(new StepView("next_step", session, this)) {
    setWindowTitle(tr("Speaker Notes"));
    setAttribute(Qt::WA_ShowWithoutActivating);
    resize(720, 540);
    QLabel* heading = plainLabel("", this, QPalette::PlaceholderText);
    heading->setText(tr("NEXT"));
    heading->setFont(headingTypeface());
    place_->setFont(typeface(22, QFont::DemiBold));
    clock_->setFont(typeface(22));
    auto* words = new QScrollArea(this);
    words->setWidget(new QWidget);
    words->setWidgetResizable(true);
    words->setFrameShape(QFrame::NoFrame);
    columnOf(words->widget(), {notes_, 16, heading, next_}, 4)->addStretch();
    columnOf(this, {rowOf(nullptr, {{place_, 1}, clock_}, 8), words}, 14, {20, 16, 20, 16});
    connect(&seconds_, &QTimer::timeout, this, &NotesWindow::follow);
    connect(&session, &LessonSession::placeChanged, this, [this] {
        notes_->restart();
        next_->restart();
        follow();
    });
    connect(&live, &LiveReport::reportChanged, this, &NotesWindow::follow);
}

void NotesWindow::open(const Theme& theme) {
    look_.theme = &theme;
    for (const QScreen* other : QGuiApplication::screens()) {
        if (other != parentWidget()->screen()) {
            move(other->availableGeometry().center() - rect().center());
        }
    }
    since_.start();
    seconds_.start(1000);
    show();
    follow();
}

void NotesWindow::follow() {
    if (!isVisible()) {
        return seconds_.stop();
    }
    const LessonStep* step = session_.step();
    place_->setText(step != nullptr ? tr("Step %1 of %2").arg(session_.index() + 1).arg(session_.lesson().steps.size())
                                    : tr("No lesson is open"));
    clock_->setText(tr("%1 so far, at %2")
                        .arg(QTime(0, 0).addMSecs(static_cast<int>(since_.elapsed())).toString("H:mm:ss"),
                             QTime::currentTime().toString("HH:mm")));
    notes_->setWords(look_, step != nullptr ? session_.richText(step->notes) : RichText{});
    next_->setWords({look_.theme, 15}, step != nullptr ? session_.nextWords() : RichText{});
}

}  // namespace credence
