#include "ui/lesson/step_view.h"

#include <QToolTip>

#include "ui/style/to_qt.h"

namespace credence {

StepView::StepView(const char* name, const LessonSession& session, QWidget* parent)
    : QWidget(parent), session_(session) {
    setObjectName(name);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void StepView::restart() {
    light(-1);
    explain(-1);
    leastHeight_ = 0;
}

void StepView::setWords(const StepLook& look, const RichText& words, const std::string& formula,
                        const RichText& other) {
    if (std::exchange(look_, look) != look) {
        restart();
    }
    for (const auto& [text, content] : {std::pair{&text_, &words}, {&other_, &other}}) {
        text->setType(look.pixelSize, look.form);
        text->setImageHeight(look.imageHeight);
        text->set(session_.lesson(), *content, text == &other_ && other.markdown.empty() ? "" : formula,
                  session_.quotedReport(), *look.theme);
    }
    lit_ = text_.equation() != nullptr && lit_ < text_.equation()->termCount() ? lit_ : -1;
    explained_ = explained_ < std::ssize(text_.caption().entries()) ? explained_ : -1;
    setFocusPolicy(text_.caption().entries().empty() ? Qt::NoFocus : Qt::TabFocus);
    setAccessibleName(text_.caption().plainText());
    setAccessibleDescription(text_.equation() != nullptr ? text_.equation()->description() : QString());
    fitHeight();
}

void StepView::fitHeight() {
    leastHeight_ = std::max({leastHeight_, qCeil(text_.layOut(width())), qCeil(other_.layOut(width()))});
    setFixedHeight(leastHeight_);
    update();
}

void StepView::light(int term) {
    if (std::exchange(lit_, term) != term) {
        emit markPointedAt(term < 0 ? "" : text_.equation()->markOf(term));
        update();
    }
}

void StepView::explain(int entry) {
    if (std::exchange(explained_, entry) == entry) {
        return;
    }
    if (entry < 0) {
        QToolTip::hideText();
    } else {
        QToolTip::showText(mapToGlobal(text_.caption().areaOf(entry).bottomLeft().toPoint() - QPoint(0, 12)),
                           plainTip(text_.caption().entries().at(entry).definition), this, {}, 60'000);
    }
    update();
}

void StepView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (explained_ >= 0) {
        painter.fillRect(text_.caption().areaOf(explained_), toQt(withAlpha(look_.theme->accent, 0.15)));
    }
    text_.paint(painter, lit_);
}

void StepView::resizeEvent(QResizeEvent* event) {
    if (event->oldSize().width() != width()) {
        // A formula shrinks with the width. If the height did too, a scroll bar would remove the need for itself.
        leastHeight_ = width() < event->oldSize().width() ? leastHeight_ : 0;
        fitHeight();
        // A layout forgets what it is told while it is at work.
        QMetaObject::invokeMethod(this, [this] { updateGeometry(); }, Qt::QueuedConnection);
    }
}

void StepView::mouseMoveEvent(QMouseEvent* event) {
    light(text_.equation() != nullptr ? text_.equation()->termAt(event->position()) : -1);
    explain(text_.caption().entryAt(event->position()));
}

void StepView::mousePressEvent(QMouseEvent* event) {
    explain(-1);
    mouseMoveEvent(event);
    emit clicked();
}

void StepView::leaveEvent(QEvent* /*event*/) {
    light(-1);
    explain(-1);
}

void StepView::focusInEvent(QFocusEvent* event) {
    const auto count = static_cast<int>(text_.caption().entries().size());
    explain(event->reason() == Qt::BacktabFocusReason ? count - 1 : std::min(0, count - 1));
}

void StepView::focusOutEvent(QFocusEvent* /*event*/) {
    explain(-1);
}

bool StepView::focusNextPrevChild(bool next) {
    const int entry = explained_ + (next ? 1 : -1);
    if (entry < 0 || entry >= std::ssize(text_.caption().entries())) {
        return QWidget::focusNextPrevChild(next);
    }
    explain(entry);
    return true;
}

}  // namespace credence
