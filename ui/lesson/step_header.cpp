#include "ui/lesson/step_header.h"

#include <QScrollBar>

#include "ui/style/widgets.h"

namespace credence {

StepHeader::StepHeader(Application& app, LessonSession& session, LiveReport& live, QWidget* parent)
    : SteadyScrollArea(parent),
      session_(session),
      caption_(new StepView("caption", session, this)),
      question_(new QuestionBar(app, session, this)),
      feedback_(new StepView("feedback", session, this)) {
    auto* content = new QWidget;
    columnOf(content, {caption_, question_, feedback_}, 0)->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    connect(caption_, &StepView::markPointedAt, this, &StepHeader::markPointedAt);
    connect(&session, &LessonSession::placeChanged, this, &StepHeader::showStep);
    connect(&session, &LessonSession::coverChanged, this, &StepHeader::follow);
    connect(&live, &LiveReport::reportChanged, this, &StepHeader::follow);
    connect(&live, &LiveReport::learningChanged, this, &StepHeader::follow);
    showStep();
}

bool StepHeader::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest) {
        updateGeometry();
    }
    return SteadyScrollArea::eventFilter(watched, event);
}

void StepHeader::resizeEvent(QResizeEvent* event) {
    SteadyScrollArea::resizeEvent(event);
    follow();
}

void StepHeader::setLook(const StepLook& look) {
    look_ = look;
    shrinkage_ = 1;
    follow();
}

void StepHeader::showStep() {
    setVisible(session_.step() != nullptr);
    shrinkage_ = 1;
    caption_->restart();
    feedback_->restart();
    if (session_.step() != nullptr) {
        question_->restart();
    }
    verticalScrollBar()->setValue(0);
    follow();
}

void StepHeader::follow() {
    if (session_.step() == nullptr) {
        return;
    }
    // For the title above it, in multiples of the type's size.
    constexpr double roomAroundImage = 5.5;
    const bool isImage = session_.step()->isImageSlide();
    const bool slide = session_.showsSlide();
    const StepLook look{look_.theme, slide ? 1.2 * look_.pixelSize : look_.pixelSize,
                        slide ? StepText::Form::Slide : StepText::Form::Caption,
                        isImage ? std::max(100.0, parentWidget()->height() - roomAroundImage * look_.pixelSize) : 0};
    const int side = std::max(16, slide && !isImage ? qRound(width() - 44 * look.pixelSize) / 2 : 0);
    widget()->layout()->setContentsMargins(side, slide && !isImage ? qRound(look.pixelSize) : 0, side, 0);
    const auto showWords = [&] {
        StepLook shrunk = look;
        shrunk.pixelSize *= shrinkage_;
        caption_->setWords(shrunk, session_.words(translatedPhrase), session_.shownFormula(),
                           session_.otherWords(translatedPhrase));
        question_->follow(shrunk);
        feedback_->setWords(shrunk, session_.feedback(translatedPhrase));
    };
    showWords();
    // A clicker cannot scroll.
    constexpr double leastShrinkage = 0.5;
    while (slide && !isImage && session_.isPresenting() && shrinkage_ > leastShrinkage && overflowsPage()) {
        shrinkage_ -= 0.05;
        showWords();
    }
}

bool StepHeader::overflowsPage() {
    for (QLayout* layout : {question_->layout(), widget()->layout()}) {
        layout->invalidate();
        layout->activate();
    }
    return widget()->sizeHint().height() > parentWidget()->height() - y() - 12;
}

}  // namespace credence
