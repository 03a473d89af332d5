#pragma once

#include "core/live/views.h"
#include "ui/style/qt.h"

namespace credence {

/// What a presenter lays over the page: pen strokes, a spotlight, or a blank screen. It fills its parent.
class PresenterOverlay final : public QWidget {
    Q_OBJECT
public:
    explicit PresenterOverlay(QWidget* parent);

    /// While the pen is out, the mouse draws and does not reach the page.
    void setTools(const PresenterTools& tools);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    PresenterTools tools_;
    QPointF pointer_;
    std::vector<QPolygonF> strokes_;
};

}  // namespace credence
