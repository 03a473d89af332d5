#include "ui/lesson/step_view.h"

namespace credence {

StepView::StepView(LessonSession& session, LiveReport& live, const Theme& theme, QWidget* parent)
    : QWidget(parent), session_(session), theme_(&theme) {
    setObjectName("caption");
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&session, &LessonSession::placeChanged, this, &StepView::showStep);
    connect(&live, &LiveReport::reportChanged, this, &StepView::showReadings);
    connect(&live, &LiveReport::learningChanged, this, &StepView::showReadings);
    showStep();
}

void StepView::setTheme(const Theme& theme) {
    theme_ = &theme;
    showReadings();
}

void StepView::setPixelSize(double pixelSize) {
    pixelSize_ = pixelSize;
    leastHeight_ = 0;
    showReadings();
}

void StepView::showStep() {
    const LessonStep* step = session_.step();
    light(-1);
    setVisible(step != nullptr);
    const bool shown = step != nullptr && !session_.isAsking();
    text_.setFormula(shown ? step->formula : "", shown ? session_.lesson().pictureOf(*step) : nullptr);
    leastHeight_ = 0;
    showReadings();
}

void StepView::showReadings() {
    if (!session_.isOpen()) {
        return;
    }
    text_.setWords(QString::fromStdString(
        session_.words([](const std::string& phrase) { return translated(phrase).toStdString(); })));
    text_.follow(session_.quotedReport(), *theme_);
    leastHeight_ = std::max(leastHeight_, qCeil(text_.layOut(width(), pixelSize_)));
    setFixedHeight(std::min(leastHeight_, std::max(120, window()->height() * 2 / 5)));
    setAccessibleName(text_.plainWords());
    setAccessibleDescription(text_.equation() != nullptr ? text_.equation()->description() : QString());
    update();
}

void StepView::light(int term) {
    if (std::exchange(lit_, term) == term) {
        return;
    }
    emit markPointedAt(term < 0 ? "" : text_.equation()->markOf(term));
    update();
}

void StepView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    text_.paint(painter, lit_);
}

void StepView::resizeEvent(QResizeEvent* event) {
    if (event->oldSize().width() != width()) {
        setPixelSize(pixelSize_);
    }
}

void StepView::mouseMoveEvent(QMouseEvent* event) {
    light(text_.equation() != nullptr ? text_.equation()->termAt(event->position()) : -1);
}

void StepView::leaveEvent(QEvent* /*event*/) {
    light(-1);
}

}  // namespace credence
