#pragma once

#include "core/base/random.h"
#include "ui/plot/hit_test.h"
#include "ui/plot/panel_view.h"
#include "ui/plot/plot_intents.h"

class QToolButton;

namespace credence {

/// A panel that turns the mouse and keys into intents, as its bindings say.
class PanelWidget final : public PanelView {
    Q_OBJECT

public:
    PanelWidget(PlotIntents& intents, QWidget* parent);
    ~PanelWidget() override;

    void setFillsPage(bool fills);

protected:
    void paintOverlay(QPainter& painter) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Follows the pointer until the button is released.
    using Drag = std::function<void(QPointF)>;

    Hit hitAt(QPointF position) const;
    /// The panel's coordinates at a pixel, kept within the axes and rounded to what a pixel can mean.
    QPointF valueAt(QPointF position) const;
    /// As a data row holds them.
    QPointF rowAt(QPointF position) const;

    Drag dragFor(const QMouseEvent& event, const Hit& hit);
    Drag pointDrag(int row, QPointF offset);
    /// Adds a point at `start`, and then more along the way, each off by about `scatter` pixels.
    Drag sprayDrag(QPointF start, double scatter);
    Drag panDrag(QPointF start);
    void finishDrag();
    void hover(QPointF position);
    void zoomAxis(Qt::Orientation which, const Axis& axis, Interval fractions);
    void nudgeHandle(QPointF step);

    PlotIntents& intents_;
    QToolButton* fillButton_;
    Drag drag_;
    Hit hovered_;
    bool spaceHeld_ = false;
    bool showsFocus_ = false;
    std::size_t keyboardHandle_ = 0;
    RandomStream spray_{0, "spray"};
};

}  // namespace credence
