#include "ui/lesson/question_bar.h"

#include <QPlainTextEdit>
#include <QRadioButton>

#include "ui/style/widgets.h"

namespace credence {

QuestionBar::QuestionBar(Application& app, LessonSession& session, QWidget* parent)
    : QWidget(parent),
      app_(app),
      session_(session),
      choiceRows_(columnOf(nullptr, {}, 2)),
      number_(named("answer_number", new QLineEdit(this))),
      written_(named("answer_text", new QPlainTextEdit(this))),
      note_(sharingRow(plainLabel("sketch_hint", this, QPalette::PlaceholderText))),
      buttons_(new CommandRow(app, 6, this)),
      reveal_(new CommandRow(app, 6, this)) {
    QBoxLayout* row = rowOf(nullptr, {number_, buttons_, {note_, 1}, reveal_}, 6);
    columnOf(this, {choiceRows_, written_, row}, 4, {0, 2, 0, 4});
    number_->setAccessibleName(tr("Your answer"));
    number_->setPlaceholderText(tr("A number"));
    number_->setMinimumHeight(30);
    number_->setMaximumWidth(200);
    written_->setAccessibleName(tr("Your answer"));
    written_->setTabChangesFocus(true);
    connect(number_, &QLineEdit::textEdited, this,
            [&session](const QString& text) { session.setAnswer(text.toStdString()); });
    connect(number_, &QLineEdit::returnPressed, this, [&session] { session.checkAnswer(); });
    connect(written_, &QPlainTextEdit::textChanged, this,
            [this] { session_.setAnswer(written_->toPlainText().toStdString()); });
}

void QuestionBar::restart() {
    const Question& ask = session_.step()->ask;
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
    for (const int number :
         ask.kind == Question::Kind::Choice ? session_.lesson().shownChoices(ask) : std::vector<int>{}) {
        const auto [button, words] = choices_.emplace_back(
            named(fmt::format("choice_{}", number), new QRadioButton(this)), new StepView("", session_, this));
        button->setChecked(given == number);
        connect(button, &QRadioButton::clicked, this, [this, number] { session_.setAnswer(number); });
        connect(words, &StepView::clicked, button, &QRadioButton::click);
        choiceRows_->addLayout(rowOf(nullptr, {button, {words, 1}}, 4));
    }
}

void QuestionBar::follow(const StepLook& look) {
    const std::optional<QuestionView> question = app_.question();
    setVisible(question.has_value());
    if (!question) {
        return;
    }
    for (std::size_t i = 0; i < std::min(choices_.size(), question->choices.size()); ++i) {
        choices_[i].second->setWords({look.theme, look.pixelSize}, question->choices[i]);
        choices_[i].first->setAccessibleName(choices_[i].second->accessibleName());
    }
    number_->setVisible(question->kind == Question::Kind::Number);
    written_->setVisible(question->kind == Question::Kind::Text);
    written_->setFixedHeight(4 * fontMetrics().lineSpacing());
    buttons_->setCommands(question->buttons, CommandRow::Look::PushButtons);
    reveal_->setCommands(app_.enabledCommands({"reveal"}), CommandRow::Look::PushButtons);
    note_->setText(translated(question->note));
}

}  // namespace credence
