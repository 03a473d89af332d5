#include "ui/lesson/question_bar.h"

#include <QPlainTextEdit>
#include <QRadioButton>

#include "ui/style/widgets.h"

namespace credence {

QuestionBar::QuestionBar(LessonSession& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      choiceRows_(columnOf(nullptr, {}, 2)),
      number_(named("answer_number", new QLineEdit(this))),
      written_(named("answer_text", new QPlainTextEdit(this))),
      note_(sharingRow(plainLabel("sketch_hint", this, QPalette::PlaceholderText))) {
    QBoxLayout* row = rowOf(nullptr, {number_}, 6);
    columnOf(this, {choiceRows_, written_, row}, 4, {0, 2, 0, 4});
    number_->setAccessibleName(tr("Your answer"));
    number_->setPlaceholderText(tr("A number"));
    number_->setMinimumHeight(30);
    number_->setMaximumWidth(200);
    written_->setAccessibleName(tr("Your answer"));
    written_->setTabChangesFocus(true);
    mean_ = addButton(row, "sketch_mean", tr("Mean"), [&session] { session.setPen(Sketch::Pen::Mean); });
    band_ = addButton(row, "sketch_band", tr("Band"), [&session] { session.setPen(Sketch::Pen::Band); });
    clear_ = addButton(row, "sketch_clear", tr("Clear"), [&session] { session.clearSketch(); });
    check_ = addButton(row, "check", tr("Check"), [&session] { session.checkAnswer(); });
    hint_ = addButton(row, "hint", tr("Hint"), [&session] { session.showHint(); });
    row->addWidget(note_, 1);
    reveal_ = addButton(row, "reveal", tr("Reveal"), [&session] { session.reveal(); });
    mean_->setCheckable(true);
    band_->setCheckable(true);
    connect(number_, &QLineEdit::textEdited, this,
            [&session](const QString& text) { session.setAnswer(text.toStdString()); });
    connect(number_, &QLineEdit::returnPressed, this, [&session] { session.checkAnswer(); });
    connect(written_, &QPlainTextEdit::textChanged, this,
            [this] { session_.setAnswer(written_->toPlainText().toStdString()); });
}

QPushButton* QuestionBar::addButton(QBoxLayout* row, const char* name, const QString& text,
                                    const std::function<void()>& handler) {
    QPushButton* button = named(name, new QPushButton(text, this));
    button->setMinimumHeight(30);
    connect(button, &QPushButton::clicked, this, handler);
    row->addWidget(button);
    return button;
}

void QuestionBar::restart() {
    const Ask& ask = session_.step()->ask;
    const Json given = session_.answer();
    const QSignalBlocker quiet(written_);
    number_->setText(given.is_string() ? QString::fromStdString(given.get<std::string>()) : QString());
    written_->setPlainText(given.is_string() ? QString::fromStdString(given.get<std::string>()) : QString());
    for (const auto& [button, words] : std::exchange(choices_, {})) {
        for (QWidget* old : std::initializer_list<QWidget*>{button, words}) {
            old->hide();
            old->deleteLater();
        }
    }
    qDeleteAll(choiceRows_->children());
    for (int number = 1; ask.kind == Ask::Kind::Choice && number <= std::ssize(ask.choices); ++number) {
        const auto [button, words] = choices_.emplace_back(
            named(fmt::format("choice_{}", number), new QRadioButton(this)), new StepView("", session_, this));
        button->setChecked(given == number);
        connect(button, &QRadioButton::clicked, this, [this, number] { session_.setAnswer(number); });
        connect(words, &StepView::clicked, button, &QRadioButton::click);
        choiceRows_->addLayout(rowOf(nullptr, {button, {words, 1}}, 4));
    }
}

void QuestionBar::follow(const StepLook& look) {
    const Ask& ask = session_.step()->ask;
    const bool marked = ask && session_.lesson().homework;
    setVisible(session_.isAsking() && !session_.awaitsName());
    for (std::size_t i = 0; i < std::min(choices_.size(), ask.choices.size()); ++i) {
        choices_[i].second->setWords({look.theme, look.pixelSize}, session_.richText(ask.choices[i].text));
        choices_[i].first->setAccessibleName(choices_[i].second->accessibleName());
    }
    number_->setVisible(ask.kind == Ask::Kind::Number);
    written_->setVisible(ask.kind == Ask::Kind::Text);
    written_->setFixedHeight(4 * fontMetrics().lineSpacing());
    for (QPushButton* tool : {mean_, band_, clear_}) {
        tool->setVisible(session_.canSketch());
    }
    mean_->setChecked(session_.pen() == Sketch::Pen::Mean);
    band_->setChecked(!mean_->isChecked());
    check_->setVisible(ask && !marked && ask.kind != Ask::Kind::Text);
    hint_->setVisible(session_.offersHint());
    reveal_->setVisible(!marked);
    note_->setText(translated(session_.canSketch() ? session_.sketchHint() : session_.answerNote()));
}

}  // namespace credence
