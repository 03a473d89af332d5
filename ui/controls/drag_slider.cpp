#include "ui/controls/drag_slider.h"

namespace credence {

DragSlider::DragSlider(QWidget* parent) : QSlider(Qt::Horizontal, parent) {
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(20);
}

void DragSlider::showPosition(int position, int maximum) {
    if (isSliderDown()) {
        return;
    }
    const QSignalBlocker quiet(this);
    setRange(0, maximum);
    setSingleStep(std::max(1, maximum / 100));
    setPageStep(std::max(1, maximum / 10));
    setValue(position);
}

void DragSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        emit dragStarted();
    }
    QSlider::mousePressEvent(event);
}

void DragSlider::mouseReleaseEvent(QMouseEvent* event) {
    QSlider::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton) {
        emit dragFinished();
    }
}

void DragSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

}  // namespace credence
