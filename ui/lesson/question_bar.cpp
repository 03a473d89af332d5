#include "ui/lesson/question_bar.h"

#include "ui/style/widgets.h"

namespace credence {

QuestionBar::QuestionBar(LessonSession& session, LiveReport& live, QWidget* parent) : QWidget(parent) {
    QBoxLayout* row = rowOf(this, {}, -1, {12, 4, 12, 4});
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& handler) {
        QPushButton* button = named(name, new QPushButton(text, this));
        button->setMinimumHeight(30);
        connect(button, &QPushButton::clicked, &session, handler);
        row->addWidget(button);
        return button;
    };
    QPushButton* mean = add("sketch_mean", tr("Mean"), [&session] { session.setPen(Sketch::Pen::Mean); });
    QPushButton* band = add("sketch_band", tr("Band"), [&session] { session.setPen(Sketch::Pen::Band); });
    QPushButton* clear = add("sketch_clear", tr("Clear"), [&session] { session.clearSketch(); });
    mean->setCheckable(true);
    band->setCheckable(true);
    QLabel* hint = plainLabel("", this, QPalette::PlaceholderText);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hint->setIndent(8);
    row->addWidget(hint, 1);
    add("reveal", tr("Reveal"), [&session] { session.forward(); });

    const auto follow = [=, this, &session] {
        setVisible(session.isAsking());
        for (QPushButton* tool : {mean, band, clear}) {
            tool->setVisible(session.canSketch());
        }
        mean->setChecked(session.pen() == Sketch::Pen::Mean);
        band->setChecked(!mean->isChecked());
        hint->setText(translated(session.sketchHint()));
    };
    follow();
    connect(&session, &LessonSession::coverChanged, this, follow);
    connect(&live, &LiveReport::reportChanged, this, follow);
}

}  // namespace credence
