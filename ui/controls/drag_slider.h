#pragma once

#include "ui/style/qt.h"

namespace credence {

/// A slider whose whole drag, from a press anywhere on it, is one gesture, and which leaves the wheel to the column.
class DragSlider final : public QSlider {
    Q_OBJECT

public:
    explicit DragSlider(QWidget* parent);

    /// Without signals, and not under the user's hand.
    void showPosition(int position, int maximum);

signals:
    void dragStarted();
    void dragFinished();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

}  // namespace credence
