#include "ui/lesson/derivation_pane.h"

#include <QScrollBar>

#include "ui/style/widgets.h"

namespace credence {

DerivationPane::DerivationPane(LessonSession& session, LiveReport& live, QWidget* parent)
    : SteadyScrollArea(parent),
      session_(session),
      column_(columnOf(nullptr, {}, 8)),
      next_(named("next_line", new QPushButton(tr("Next line")))),
      close_(named("fold", new QPushButton(tr("Close")))) {
    auto* content = new QWidget;
    QBoxLayout* buttons = rowOf(nullptr, {next_, close_}, 6);
    buttons->addStretch();
    columnOf(content, {column_, buttons}, 8, {16, 10, 8, 8})->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setAccessibleName(tr("Derivation"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(next_, &QPushButton::clicked, &session, [&session] { session.unfold(); });
    connect(close_, &QPushButton::clicked, &session, [&session] { session.fold(); });
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int /*least*/, int most) { verticalScrollBar()->setValue(most); });
    connect(&session, &LessonSession::coverChanged, this, &DerivationPane::follow);
    connect(&live, &LiveReport::reportChanged, this, &DerivationPane::follow);
    follow();
}

void DerivationPane::setLook(const StepLook& look) {
    look_ = {look.theme, look.pixelSize, StepText::Form::Derivation};
    follow();
}

void DerivationPane::follow() {
    const std::size_t count = session_.step() != nullptr ? session_.unfoldedCount() : 0;
    for (; lines_.size() > count; lines_.pop_back()) {
        lines_.back()->restart();
        delete lines_.back();
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (i == lines_.size()) {
            column_->addWidget(
                lines_.emplace_back(named(fmt::format("why_{}", i + 1), new StepView("", session_, this))));
            connect(lines_.back(), &StepView::markPointedAt, this, &DerivationPane::markPointedAt);
        }
        const WhyLine& line = session_.step()->why[i];
        lines_[i]->setWords(look_, session_.richText(line.because), line.maths);
    }
    next_->setVisible(session_.canUnfold() && !session_.isPresenting());
    close_->setVisible(!session_.isPresenting());
    setVisible(count > 0);
}

}  // namespace credence
