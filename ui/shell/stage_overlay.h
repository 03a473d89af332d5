#pragma once

#include "ui/style/qt.h"

namespace credence {

/// What a presenter lays over the page: pen strokes, a spotlight, or a blank screen. It fills its parent.
class StageOverlay final : public QWidget {
    Q_OBJECT
public:
    explicit StageOverlay(QWidget* parent);

    /// While the pen is out, the mouse draws and does not reach the page.
    void setPen(bool on);
    void setSpotlight(bool on);
    void setBlank(bool on);
    void erase();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();

    bool pen_ = false;
    bool spotlight_ = false;
    bool blank_ = false;
    QPointF pointer_;
    std::vector<QPolygonF> strokes_;
};

}  // namespace credence
