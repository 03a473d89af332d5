#include "ui/lesson/step_view.h"

namespace credence {

StepView::StepView(LessonSession& session, LiveReport& live, const Theme& theme, QWidget* parent)
    : QWidget(parent), session_(session), live_(live), theme_(&theme) {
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

QString StepView::words(const LessonStep& step, const Readings& readings) const {
    if (session_.isAsking()) {
        return tr("**Predict.** %1").arg(filledIn(step.question, step, readings));
    }
    QString markdown = filledIn(step.caption, step, readings);
    if (const auto verdict = session_.verdict()) {
        const auto number = [](double value) { return QString::fromStdString(formatNumber(value, 2)); };
        markdown +=
            "\n\n" + tr("**Your sketch** of the mean was off by %1 on average, and %2% of it lay in the band for f.")
                         .arg(number(verdict->miss))
                         .arg(qRound(100 * verdict->inside));
        if (verdict->widthRatio) {
            markdown += " " + tr("Your band was %1 times as wide.").arg(number(*verdict->widthRatio));
        }
    } else if (!step.task.empty() && !session_.isPresenting()) {
        markdown += "\n\n" + tr("**Try:** %1").arg(filledIn(step.task, step, readings));
    }
    return markdown;
}

void StepView::showReadings() {
    const LessonStep* step = session_.step();
    if (step == nullptr) {
        return;
    }
    static const Report none;
    const Report& report = live_.report() && live_.error().isEmpty() && !live_.isStale() && !live_.learningProgress()
                               ? *live_.report()
                               : none;
    text_.setWords(words(*step, report.readings));
    text_.follow(report, *theme_);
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
