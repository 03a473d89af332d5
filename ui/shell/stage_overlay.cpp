#include "ui/shell/stage_overlay.h"

#include <QPainterPath>
#include <QWindow>

namespace credence {

StageOverlay::StageOverlay(QWidget* parent) : QWidget(parent) {
    setObjectName("overlay");
    parent->installEventFilter(this);
    hide();
}

void StageOverlay::setPen(bool on) {
    pen_ = on;
    refresh();
}

void StageOverlay::setSpotlight(bool on) {
    spotlight_ = on;
    pointer_ = mapFromGlobal(QCursor::pos());
    // The window sees every move, whichever widget is under the pointer.
    if (on) {
        window()->windowHandle()->installEventFilter(this);
    }
    refresh();
}

void StageOverlay::setBlank(bool on) {
    blank_ = on;
    refresh();
}

void StageOverlay::erase() {
    strokes_.clear();
    refresh();
}

void StageOverlay::refresh() {
    setAttribute(Qt::WA_TransparentForMouseEvents, !pen_ && !blank_);
    setCursor(blank_ ? Qt::BlankCursor : Qt::CrossCursor);
    setGeometry(parentWidget()->rect());
    setVisible(pen_ || spotlight_ || blank_ || !strokes_.empty());
    raise();
    update();
}

bool StageOverlay::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    } else if (spotlight_ && watched->isWindowType() && event->type() == QEvent::MouseMove) {
        pointer_ = mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition());
        update();
    }
    return false;
}

void StageOverlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (blank_) {
        painter.fillRect(rect(), Qt::black);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(
        QPen(palette().color(QPalette::BrightText), height() / 170.0, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : strokes_) {
        painter.drawPolyline(stroke);
    }
    if (spotlight_) {
        QPainterPath shade;
        shade.addRect(rect());
        shade.addEllipse(pointer_, height() / 7.0, height() / 7.0);
        painter.fillPath(shade, QColor(0, 0, 0, 140));
    }
}

void StageOverlay::mousePressEvent(QMouseEvent* event) {
    if (blank_) {
        return;
    }
    strokes_.push_back({event->position(), event->position() + QPointF(0.1, 0)});
    update();
}

void StageOverlay::mouseMoveEvent(QMouseEvent* event) {
    if (blank_ || strokes_.empty() || event->buttons() == Qt::NoButton) {
        return;
    }
    strokes_.back() << event->position();
    update();
}

}  // namespace credence
