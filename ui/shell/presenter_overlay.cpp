#include "ui/shell/presenter_overlay.h"

#include <QPainterPath>
#include <QWindow>

namespace credence {

PresenterOverlay::PresenterOverlay(QWidget* parent) : QWidget(parent) {
    setObjectName("overlay");
    parent->installEventFilter(this);
    hide();
}

void PresenterOverlay::setTools(const PresenterTools& tools) {
    const PresenterTools before = std::exchange(tools_, tools);
    if (tools == before) {
        return;
    }
    if (tools.erasures != before.erasures) {
        strokes_.clear();
    }
    if (tools.spotlight && !before.spotlight) {
        pointer_ = mapFromGlobal(QCursor::pos());
        // The window sees every move, whichever widget is under the pointer.
        window()->windowHandle()->installEventFilter(this);
    }
    setAttribute(Qt::WA_TransparentForMouseEvents, !tools_.pen && !tools_.blank);
    setCursor(tools_.blank ? Qt::BlankCursor : Qt::CrossCursor);
    setGeometry(parentWidget()->rect());
    setVisible(tools_.pen || tools_.spotlight || tools_.blank || !strokes_.empty());
    raise();
    update();
}

bool PresenterOverlay::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    } else if (tools_.spotlight && watched->isWindowType() && event->type() == QEvent::MouseMove) {
        pointer_ = mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition());
        update();
    }
    return false;
}

void PresenterOverlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (tools_.blank) {
        painter.fillRect(rect(), Qt::black);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(
        QPen(palette().color(QPalette::BrightText), height() / 170.0, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : strokes_) {
        painter.drawPolyline(stroke);
    }
    if (tools_.spotlight) {
        QPainterPath shade;
        shade.addRect(rect());
        shade.addEllipse(pointer_, height() / 7.0, height() / 7.0);
        painter.fillPath(shade, QColor(0, 0, 0, 140));
    }
}

void PresenterOverlay::mousePressEvent(QMouseEvent* event) {
    if (tools_.blank) {
        return;
    }
    strokes_.push_back({event->position(), event->position() + QPointF(0.1, 0)});
    update();
}

void PresenterOverlay::mouseMoveEvent(QMouseEvent* event) {
    if (tools_.blank || strokes_.empty() || event->buttons() == Qt::NoButton) {
        return;
    }
    strokes_.back() << event->position();
    update();
}

}  // namespace credence
